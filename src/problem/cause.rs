//! The one table of causes: the code of each, its facts, its severity and its words.
//!
//! Codes are a promise to users, and several causes may share one. The words are not. They hold
//! users' text as it is, so each output must still escape them. A fact's type says whether it may be
//! published: see `fact.rs`.

use std::{fmt, io};

use super::chess::Refusal;
use super::{
    Duplicate, Fact, Finding, Keys, Passed, Public, Quoted, Severity, Spot, UnknownKinds, counted,
};
use crate::limits::{
    JELMATA_SIZES, MAX_CHESS_TURNS, MAX_CONTAINER_DEPTH, MAX_GAMES_COMPARED, MAX_RECORD_BYTES,
    MAX_SHARED_TEXT_BYTES, MAX_UNPACKED_BYTES, MAX_XLS_CELLS,
};
use crate::mirror::Symmetries;

type Word = &'static str;
/// Text that holds some of the input or of the options, and so is not published.
type Phrase = Box<str>;

const INIT: Word = "or let `mirror-audit init` work it out";
const MADE_A_DATE: Word = "a spreadsheet seems to have made a date or time of it, so format its column as text and type it again";

macro_rules! causes {
    ($($severity:expr => {
        $($code:literal $variant:ident $({ $($field:ident: $kind:ty),* })? => $words:literal $(, $more:expr)*;)*
    })*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub enum Cause { $($($variant $({ $($field: $kind),* })?,)*)* }

        impl Cause {
            pub fn code(&self) -> &'static str {
                match self { $($(Cause::$variant { .. } => $code,)*)* }
            }

            pub fn severity(&self) -> Severity {
                match self { $($(Cause::$variant { .. })|* => $severity,)* }
            }

            #[cfg(test)]
            fn all_codes() -> Vec<(Severity, &'static str)> {
                vec![$($(($severity, $code),)*)*]
            }
        }

        impl Fact for Cause {
            fn published(&self) -> Cause {
                match self {
                    $($(Cause::$variant $({ $($field),* })? => Cause::$variant $({ $($field: $field.published()),* })?,)*)*
                }
            }
        }

        impl fmt::Display for Cause {
            // Some facts are kept for the code that decides, and not for the words.
            #[allow(unused_variables)]
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                match self {
                    $($(Cause::$variant $({ $($field),* })? => write!(f, $words $(, $more)*),)*)*
                }
            }
        }
    };
}

causes! {
    Severity::Finding(Finding::MissedForfeit) => {
        "missed-forfeit" MissedForfeit { turn: Public, symmetries: Symmetries, last_turn: Option<Public>, result: Option<Public> }
            => "the rule tripped on {turn} ({symmetries}), but the record {}{}{}", after("goes on to ", last_turn),
            when(last_turn.is_some() && result.is_some(), " and "), after("gives ", result);
    }

    Severity::Finding(Finding::WrongfulForfeit) => {
        "wrongful-forfeit" WrongfulForfeit { reason: Public, broke: Option<(Symmetries, Public)>, fitted: u32, needed: u32 }
            => "the record claims a mirror forfeit ({reason}), but {}, with {fitted} of the {needed} pairs needed", match broke {
                Some((symmetries, turn)) if *fitted > 0 => format!("the mirror ({symmetries}) broke on {turn}"),
                Some((_, turn)) => format!("the reply on {turn} is no twin"),
                None => "the opening mirror stops".to_owned(),
            };
    }

    Severity::Finding(Finding::Unexplained) => {
        "unexplained" Unexplained { turn: u32, has_a_reason: bool }
            => "the game stops on turn {turn} with a win for p1, as a mirror forfeit would, but the rule did not trip and {}",
            if *has_a_reason {
                "its reason names no ending that is known. Say what it means, as in --reason clock=time, \
                 or name another column or key with --field reason=NAME"
            } else {
                "no reason was read. If a column or key says why it ended, name that with --field reason=NAME"
            };
    }

    Severity::Finding(Finding::Mismatch) => {
        "wrong-score" WrongScore { side: Word, recorded: Public, actual: Public }
            => "{side}'s score is recorded as {recorded}, but the board gives {actual}";
        "wrong-result" WrongResult { recorded: Public, actual: Public, reason: Option<Public> }
            => "the record gives {recorded}, but the board gives {actual}{}",
            reason.as_ref().map_or(String::new(), |it| format!(", and its reason {it} is not known as a loss on time or a forfeit"));
        "wrong-result" WinnerGaveUp { loser: Word, recorded: Word }
            => "the moves end with {loser} giving up, but the result is given as {recorded}";
        "two-results" ResultAndMarkDiffer => "the Result tag and the mark after the moves disagree; the tag counts as the recorded result";
        "two-results" OutcomeDiffers { written: Quoted, meaning: Word }
            => "the outcome {written} disagrees with the result beside it, which counts as the recorded one; \
                if that field means something else, use --field outcome=";
        "wrong-forfeit" WrongSymmetry { recorded: Symmetries, actual: Symmetries }
            => "the record gives the forfeit's symmetry as {recorded}, but the moves fit {actual}";
        "wrong-forfeit" WrongForfeitTurn { recorded: u32, actual: u32 }
            => "the record gives the forfeit on turn {recorded}, but the rule tripped on turn {actual}";
        "ambiguous-result" UnknownResult { written: Quoted, may_be_a_name: bool, is_a_date: bool }
            => "the result {written} is ambiguous; {}. If it always means the same, use {}, where WINNER is p1, p2 or draw, {INIT}{}",
            if *is_a_date { MADE_A_DATE } else { "write p1, p2, draw or a player's name" }, written.result_option(),
            when(*may_be_a_name, ". No players were read: if it is a name, give their fields with --field p1=NAME --field p2=NAME");
        "ambiguous-score" InexactScore { written: Quoted, is_a_date: bool }
            => "the score {written} is ambiguous: {}", if *is_a_date { MADE_A_DATE } else { "it is not a whole number with every digit" };
        "ambiguous-result" UnknownChessResult { written: Quoted } => "the result {written} is ambiguous; write 1-0, 0-1, 1/2-1/2 or *";
        "ambiguous-result" ResultNamesBoth { written: Quoted } => "the result {written} is ambiguous: it names both players";
        "ambiguous-result" ResultIsAlsoAName { written: Quoted } => "the result {written} is ambiguous: it is also a player's name";
        "ambiguous-score" NotTwoScores { written: Quoted } => "the scores {written} are ambiguous: they are not two whole numbers";
    }

    Severity::Finding(Finding::Invalid) => {
        // Any format.
        "cut-off" CutOff => "the record is cut off or never closed";
        "too-large" RecordTooLong => "the record is longer than the limit of {} MiB", MAX_RECORD_BYTES >> 20;

        // A Jelmata record's fields.
        "no-moves" NoMoves { keys: Keys }
            => "the record has no moves field{keys}; name it with --field moves=NAME, {INIT}. If the file is no log, use --exclude";
        "no-moves" MovesAreCounted { written: Quoted }
            => "{written} is not a move; if it counts the moves, name the field that lists them with --field moves=NAME, {INIT}";
        "no-moves" MovesAreOneMove => "the moves field holds a single move; if each record is one move, name that field with --field move=NAME instead";
        "no-size" NoSize { keys: Keys }
            => "the record gives no board size{keys}; name its field with --field size=NAME, give one for all games with --size N, {INIT}";
        "other-game" OtherGame { game: Word, format: Word }
            => "this seems to be a game of {game}, which is read from {format} only; download the games as {format}";
        "bad-size" BadSize { written: Quoted, flaw: SizeFlaw } => "the size {written} {flaw}";
        "disputed-field" DisputedField { field: Word, one: Quoted, other: Quoted }
            => "the record gives {field} as both {one} and {other}; if two fields hold it, choose one with --field {field}=NAME";
        "disputed-field" DisputedMoves => "the record has two different move lists; choose one with --field moves=NAME";
        "no-value" ErrorValue { field: Word, written: Quoted } => "{field} is {written}, a spreadsheet's error value; mend its formula";
        "bad-players" NameLostOnSaving { written: Quoted }
            => "the name {written} lost its letters when the file was saved; save the original again, as CSV UTF-8";
        "other-size" SmallerBoardFilled { size: u8 }
            => "its stones fill exactly {size}×{size} cells of the larger board that --size gives; read each game's own size with \
                --field size=NAME, or give each file's in an [[input]] table of the settings";
        "bad-players" PlayerWithNoName { field: Word, keys: Keys }
            => "{field} is an object or a list with no name{keys}; give the path to the name with --field {field}={field}.KEY, {INIT}";
        "bad-players" UnknownStarter { written: Quoted }
            => "the starter {written} is neither player's name nor a side; if that field means something else, use --field starter=";
        "bad-players" NotTwoPlayers { written: Quoted } => "the players {written} are not a list of two; name them with --field p1=PATH --field p2=PATH, or ignore them with --field players=";

        // A Jelmata move.
        "bad-move" BareNumber { written: Quoted } => "{written} is not a move; if each number is one cell, counted row by row, use --cell-index, {INIT}";
        "bad-move" NotAMove { written: Quoted, tells_the_ending: bool } => "{written} is not a move; write it as a2, 0,1 or [0, 1]";
        "bad-move" NoCoordinates { written: Quoted } => "{written} has neither x and y nor col and row; name its own with --field x=NAME --field y=NAME or --field move=NAME, {INIT}";
        "bad-move" OneCoordinate => "the move has only one of its two coordinates";
        "bad-move" BadCoordinate { written: Quoted } => "{written} is not a whole number";
        "bad-move" MissingMove => "the move is missing";
        "bad-move" MoveAfterGivingUp => "the record goes on after a resignation or timeout";
        "disputed-field" DisputedMovePart { field: Word } => "the move has two values for {field}; choose one with --field {field}=NAME";
        "disputed-field" DisputedPlace => "x and y disagree with the move beside them; choose with --field move=NAME or --field x=NAME";
        "move-order" MovesOutOfOrder { field: Option<Word> }
            => "a move is missing, or the moves are not in the order of their numbers{}", field.map_or(String::new(), |field| {
                format!("; where each move is a record, --field turn=NAME sorts by them and drops resends, and --field {field}= ignores them")
            });
        "move-order" OutOfTurn { label: Quoted, due: Word } => "the move is marked as by {label}, but it is {due}'s turn";
        "illegal-move" HugeCoordinate { written: Quoted } => "the coordinate {written} is off the board";
        "illegal-move" CellTaken { cell: Public, earlier: usize } => "{cell} was already taken on turn {earlier}";
        "illegal-move" OffBoard { stone: Public, size: u8, fitting_base: Option<u8> }
            => "{stone} is off the {size}×{size} board{}", fitting_base.map_or(String::new(), |base| {
                format!("; the game fits if it is counted from {base}, so try --base {base}")
            });

        // A game that is joined from a row or record per move.
        "no-id" MoveWithNoId => "the row has no id, so it belongs to no game; fill in the id on every row, or name its field with --field id=NAME";
        "rounded-id" RoundedId { written: Quoted }
            => "the id {written} was rounded by a spreadsheet, so rows of several games may share it; export the ids as text";
        "cut-off" MovesMayBeMissing => "the file cannot be read to its end, so moves of this game may be missing";
        "too-large" TooManyRows => "more rows share this event, round and id than any board has cells";
        "move-order" NearALostMove
            => "this line is damaged or has no id, and may be a move of this game, whose moves have no turn numbers to show it";
        "bad-move" MoveIsACount => "the move field only counts the moves; name their cells with --field move=NAME, or --field x=NAME --field y=NAME";
        "move-order" NoTurnNumber => "a move has no turn number";
        "move-order" BadTurnNumber { written: Quoted } => "the turn {written} is not a whole number";
        "move-order" TurnGap { due: u64 } => "the turn numbers have a gap: no move before this one has {due}";
        "move-order" TurnRepeat { due: u64 } => "the turn numbers have a repeat: more than one move has {due}, and no undo comes between";
        "move-order" TurnsFall
            => "this move has a lower turn number than the one before it; if the newest line comes first, use --order reverse";
        "move-order" OutOfStep
            => "the lines and their timestamps disagree on the order of its records; say which to trust with --order time or --order lines";
        "move-order" TiedTimestamps
            => "the timestamps do not show the order of its records, as they are equal or only some give their offset from UTC; \
                log finer times or turn numbers, or use --order lines if each file is in order";
        "move-order" ClockFalls
            => "its times fall and have no date, so they may be a player's clock or the newest line may come first; \
                say which with --order lines or --order reverse";
        "move-order" MayBeResent
            => "an undo or a move repeats an earlier one, and nothing shows whether it was sent twice or happened twice; \
                log finer timestamps, or take the copy out";
        "move-order" GameMayBeResent
            => "it repeats the game before it in every line, and has no timestamp to show whether it was sent twice or is a rematch; \
                take the copy out, or use --order lines if it is a rematch";
        "move-order" StartMayBeResent
            => "this start comes before the game has ended, and has no timestamp to show whether it was sent twice or begins a rematch";
        "no-start" BeganEarlier { turn: u32 }
            => "it began before the oldest file that was read, as its first move there is on turn {turn}; add the earlier file, or choose later games with --where";
        "refused-moves" AllMovesRefused
            => "all its moves are marked as refused; if that field means something else, use --field accepted= or --field error=";
        "refused-moves" ForfeitRefused
            => "the game ends on a refused move that would trip the rule, so the log does not show whether that move stands";
        "refused-moves" UnknownFlag { written: Quoted }
            => "{written} says neither true nor false of whether the record was accepted; if that field means something else, use --field accepted=";
        "late-first-turn" LateFirstTurn => "its turns start at 1 and those of other games in its log at 0, so its first move seems to be lost";
        "no-start" NoStart => "it has no start, as other games in its log do, so it began before the oldest file that was read or has lost its first lines";
        "move-order" MovesAfterTheResult
            => "moves follow its result, so the records seem to be out of order; name their numbers with --field turn=NAME \
                or their timestamps with --field time=NAME, or use --order reverse if the newest line comes first";
        "move-order" NothingToUndo => "this takes back a move that does not stand on the board";

        // JSON.
        "cut-off" JsonCutOff => "the record is cut off: a quote or bracket is never closed";
        "bad-json" BadJson { line: u64, flaw: Public, context: Phrase } => "not valid JSON on line {line}: {flaw}, at `{context}`";
        "bad-json" NotAnObject { written: Quoted } => "{written} is not a game record: a JSON object was expected";
        "data-frame" DataFrameColumns => "this is a data frame, column by column; write it with to_json(orient=\"records\")";
        "games-inside" HoldsOtherGames
            => "the record holds other games, which were not audited; take them out of it or, to ignore them, use --field games=";

        // Tables.
        "cut-off" UnclosedQuote => "a quote is never closed";
        "cut-off" LastRowCutOff { cells: u64, columns: usize }
            => "the row has {} and the header {columns}; the file seems to be cut off, and if it is not, end it with a line break",
            counted(*cells, "cell");
        "bad-row" ShortRow { cells: u64, columns: usize } => "the row has {} and the header {columns}", counted(*cells, "cell");
        "bad-row" LongRow { cells: u64, columns: usize }
            => "the row has {cells} cells and the header {columns}; put quotes round a cell that holds the separator";
        "no-value" FormulaWithNoValue { column: Quoted }
            => "the formula under {column} has no stored value; open the workbook in a spreadsheet program and save it again";
        "bad-row" BackslashEscapes
            => "the row escapes its quotes with a backslash, where CSV doubles them; export it as JSON, or with \" as the escape character";
        "bad-row" MovesSpill => "the moves go on in a column with no name; put all of a game's moves in one cell";
        "extra-cell" ExtraCell { cells: u64, usual: usize }
            => "the row has {cells} cells and the others {usual}; take out a separator, or put quotes round the cell that holds it";
        "open-quote" RowInACell => "a cell of several lines holds what reads as a row, so a quote seems to be misplaced";

        // PGN and chess.
        "merged-games" MovesStartAgain => "the moves start again, so these seem to be several games; end each with its result or *";
        "open-comment" CommentHoldsAGame => "a comment holds the tags of another game, so its }} seems to be missing";
        "open-comment" CommentHoldsAMove => "a comment holds a {{ and the game's next move, so its }} seems to be missing";
        "cut-off" UnclosedComment => "a comment is never closed: its }} is missing";
        "cut-off" UnclosedVariation => "a variation is never closed: its ) is missing";
        "too-large" TooManyChessMoves => "the game is longer than the limit of {MAX_CHESS_TURNS} half-moves";
        "bad-tag" NotATag { written: Quoted } => "{written} is not a tag; write it as [Name \"value\"]";
        "disputed-field" DisputedTag { name: Phrase, one: Quoted, other: Quoted } => "the {name} tag is given as both {one} and {other}";
        "other-game" UnknownVariant { written: Quoted } => "the variant {written} is not supported; Standard, Chess960, Missoum and Howe are";
        "bad-start" BadFen { written: Quoted } => "the FEN tag {written} is not a legal chess position";
        "bad-start" SetUpWithNoFen => "the SetUp tag says that the game starts from a position of its own, but there is no FEN tag";
        "bad-start" UnevenStart => "the variant needs a symmetric starting position with White to move";
        "illegal-move" IllegalChessMove { numbered: Public, refusal: Refusal } => "{numbered} {refusal}";
        "illegal-move" UnreadChessMove { number: Public, written: Phrase } => "{number}{written} {}", Refusal::NotUnderstood;
        "illegal-move" NotTheTwin { numbered: Public, twin: Public } => "{numbered} is forbidden by the variant: the reply must be {twin}";

        // SGF and Go.
        "unread-moves" GameInAVariation => "a variation has players of its own; save each game by itself";
        "cut-off" UnclosedGame => "the game is cut off: its closing ) is missing";
        "cut-off" CutInsideValue => "the game is cut off inside a value: its ] is missing";
        "cut-off" UnclosedValue { property: Phrase } => "the value of {property} is never closed: its ] is missing";
        "bad-sgf" NotSgf { written: Quoted } => "{written} is not SGF";
        "bad-sgf" LostBracket { written: Quoted } => "{written} is not SGF: a [ seems to be missing";
        "bad-sgf" StrayBracket { written: Quoted } => "{written} is not SGF: it has a [ too many";
        "bad-sgf" ValueWithNoProperty { written: Quoted } => "the value [{written}] belongs to no property";
        "bad-sgf" ClosedInsideComment => "a comment has a ] that is not escaped, and then a ) that ends the game early";
        "bad-sgf" MovesOutsideAGame => "these moves stand outside any game: a ( is missing, or a ) came too early";
        "mixed-encodings" SwitchToUtf16 => "the file goes on in UTF-16; save all of it in one encoding";
        "mixed-encodings" SwitchFromUtf16 => "this part of the file is not in UTF-16; save all of it in one encoding";
        "other-game" NotGo { written: Quoted } => "this is another game, not Go: GM is {written}, not 1";
        "bad-size" OblongGoBoard { columns: u8, rows: u8 } => "the board is {columns}×{rows}, not square";
        "bad-size" BadGoSize { written: Quoted } => "the size {written} is not a number between 2 and 52";
        "bad-move" NotAPoint { written: Quoted } => "{written} is not a point";
        "bad-start" BadSetupStone { written: Quoted } => "the setup stone {written} is not a point";
        "illegal-move" PointOccupied { side: Word, point: Public, written: Public }
            => "{side} plays {point} on an occupied point (written {written})";
    }

    Severity::Warning => {
        "link-loop" LinkLoop => "not followed, as this link makes a loop";
        "empty-file" NoGame => "holds no game";
        "unknown-field" FieldNeverMet { option: Phrase, keys: Keys } => "{option}: no record has a field of that name{keys}";
        "duplicate" Duplicate { duplicate: Box<Duplicate>, cure: Word } => "{duplicate}{cure}";
        "similar-names" SimilarNames { rarer: Public, usual: Public, option: Public }
            => "{rarer} and {usual} count as two players; if they are one, use {option}";
        "unread-value" UnreadValues { key: Phrase, due: Word, count: u64, written: Quoted, place: Spot }
            => "{key}: {} could not be read as a {due} and taken as empty; the first is {written} at {place}", counted(*count, "value");
        "unused-input" UnusedInputTable { table: Spot }
            => "the path of the [[input]] table at {table} matches no file; it is relative to the settings file";
        "unused-ruling" UnusedRuling { ruling: Spot, hint: Phrase } => "the ruling at {ruling} matches no game{hint}";
    }

    Severity::Note => {
        "not-screened" ChessNotScreened { games: u64 } => "passed over {}, as screening covers only Jelmata and Go", counted(*games, "chess game");
        "not-screened" BoardsTooSmall { size: u8, threshold: f64 }
            => "boards of up to {size}×{size} are too small to show anything: even copying every move stays under evidence {threshold}";
        "masked" AddressesMasked { count: u64 }
            => "masked {}; to show a player's name in place of one, use --alias ADDRESS=NAME", counted(*count, "e-mail address");
        "from-one" CountsFromOne => "its rows and columns count from 1, as its games show";
        "one-player" SpellingsJoined { count: u64, rarer: Public, usual: Public }
            => "{} counted under another in other letter case or spacing, such as {rarer} under {usual}; --names exact keeps them apart",
            counted(*count, "name");
        "invalid-games" InvalidInStandings { games: u64 }
            => "in {}, the recorded result counts unchecked; the command check lists the causes", counted(*games, "invalid game");
        "no-results" NoResults
            => "no game records a result, so only full boards and forfeits give points; if the log has results, use --field result=NAME";
        "no-players" NoPlayers => "no game names its players; if the log has them, give their fields with --field p1=NAME --field p2=NAME";
        "no-players" NamelessSkipped { games: u64 }
            => "no players were read in {}, so other people may have played the same moves; if the log has names, \
                use --field p1=NAME --field p2=NAME, or else --duplicates warn", counted(*games, "skipped duplicate");
        "passed-over" PassedOver { what: Passed, count: u64, first: Vec<String> }
            => "passed over {} {}: {}{}", counted(*count, what.words().0), what.words().1, first.join(", "), when(*count > first.len() as u64, ", …");
    }

    Severity::Unreadable => {
        "io" Io { error: Phrase } => "{error}";
        "io" InputIsOutput => "the output of this run is being written to it, so it cannot be read";
        "damaged" ContainerCutOff { kind: Word } => "the {kind} is cut off";
        "damaged" ContainerDamaged { kind: Word, flaw: Phrase } => "the {kind} is damaged ({flaw})";
        "damaged" MembersShareAName => "two of its members have one name, and only the later was read; pack them under different names";
        "damaged" SheetsShareAName => "two of its sheets have one name, so one cannot be read; save it again in a spreadsheet program";
        "password" Password => "it is protected by a password; save or pack it again without one";
        "too-large" ContainersTooDeep => "it lies inside {MAX_CONTAINER_DEPTH} archives, which is the limit; unpack the outer one first";
        "too-large" WorkbookTooLarge => "the workbook unpacks to more than the limit of {} GiB; save its sheets as CSV", MAX_UNPACKED_BYTES >> 30;
        "too-large" SharedTextTooLarge => "the workbook has more than the limit of {} MiB of text; save its sheets as CSV", MAX_SHARED_TEXT_BYTES >> 20;
        "too-large" RowTooLarge => "a row of the workbook is longer than the limit of {} MiB", MAX_RECORD_BYTES >> 20;
        "damaged" Shrank => "the file became shorter while it was read; audit it again, or a copy of it";
        "bad-json" JsonBreaksOff { line: u64, flaw: Public } => "not valid JSON on line {line}: {flaw}";
        "too-large" XlsTooWide
            => "its sheets span more than the limit of {} cells, perhaps by a far-off one; save it as .xlsx", super::grouped(MAX_XLS_CELLS as u64);
        "too-large" CopyTooLarge
            => "a zip that is piped in or packed again, or a member with no known extension, is read up to {} GiB; give it as a file of its own", MAX_UNPACKED_BYTES >> 30;
        "not-a-log" NoLogInside => "there is no log in it";
        "not-a-log" Binary => "this is a binary file, not a game log";
        "not-a-log" UnsupportedKind { kind: Word, cure: Word } => "this is {kind}; {cure}";
        "not-a-log" LfsPointer => "this is only a Git LFS pointer; fetch the file itself with git lfs pull";
        "not-a-log" UnknownCompression => "it is compressed in a way that is not read; unpack it";
        "not-a-log" UnknownFormat => "this is not JSON, CSV, PGN or SGF; if it is, name its format with --input-format";
        "not-a-log" EarlierReport => "this is an earlier report, not a game log; keep reports outside the folder of logs";
        "no-header" NoHeader { keys: Keys, shows_moves: bool }
            => "no usable header{keys}; name the column of the moves with --field moves=COLUMN or, if a row is one move, --field move=COLUMN, {INIT}. \
                If the file is no log, use --exclude";
        "no-header" NoIdColumn { keys: Keys }
            => "no usable header{keys}; a row per move needs an id, so name its column with --field id=COLUMN, {INIT}";
        "two-layouts" TwoLayouts
            => "the header fits both a row per game and a row per move, and ids repeat; choose with --field moves=COLUMN, \
                or with --field move=COLUMN or --field x=COLUMN";
        "two-layouts" SecondHeader => "a header with other columns follows; put each table in a file of its own";
        "no-moves" UnknownWrapper { path: Phrase } => "it is one large object round a list; if that holds the games, use {}, {INIT}", games_option(path);
        "cut-off" UnclosedList => "the file is cut off before its list of games is closed";
    }

    Severity::Refusal => {
        "not-utf8" NotUtf8 { table: Option<Phrase>, is_wide: bool }
            => "the text is not UTF-8; {}, {}", table.as_ref().map_or("name its encoding with --encoding LABEL".to_owned(), |table| {
                format!("name its encoding in mirror-audit.toml, in a table [[input]] with {table} and encoding = \"LABEL\", or that of all files with --encoding LABEL")
            }), match is_wide {
                true => "where LABEL seems to be utf-16le or utf-16be",
                false => "where LABEL is most often windows-1252 (Western Europe), windows-1250 (Central Europe), windows-1251 (Cyrillic), gb18030, shift_jis or euc-kr. Or save it from Excel as \"CSV UTF-8\"",
            };
        "not-utf8" UnknownCharset { written: Quoted }
            => "CA names the encoding {written}, which is not known; give one that is with --encoding LABEL, or save the file as UTF-8";
        "unread-file" UnreadFile { why: Box<Cause> } => "not read, and it may hold games: {why}. If it holds none, leave it out with --exclude";
        "unread-file" UnreadLink
            => "not read, as it is a hard link to a member that is left out; pack the archive with tar's --hard-dereference, or leave it out with --exclude";
        "unread-moves" MovesOutsideTheList { key: Phrase }
            => "there are moves outside the list of games; give --field games=NAME for each list that is to be read, as in {} for this one", games_option(key);
        "other-base" BaseInDoubt { another_is_from_one: bool }
            => "no coordinate is 0, and {}; say what it counts from with --base 0 or --base 1, or for this file alone in an [[input]] table of the settings",
            if *another_is_from_one { "another file counts from 1" } else { "a game trips the rule if they count from 1" };
        "short-games" OneMoveGames
            => "no game has more than one move, and ids repeat; if a row is one move, use --field move=COLUMN, and --field round= if that \
                numbers the moves. If they are games, ignore their ids with --field id=";
        "short-games" TwoRowGames => "no game has more than two rows, and ids repeat; if round numbers the pairs, use --field round=, and else --field id=COLUMN";
        "split-game" GameInTwoFiles { other: Spot }
            => "{other} has records under the same id, and neither timestamps nor turn numbers show how the files follow one another; if the files are one log, \
                name the oldest first and use --join all, and if not, --join files";
        "split-game" ChoiceOfGames
            => "this record lacks the event or round that would tell which game of its id it belongs to; fill that in, \
                or use --join files if each file is a log of its own";
        "mixed-events" MixedEvents { kinds: UnknownKinds }
            => "these kinds of record are not understood, and may be refused moves, undos or restarts: {kinds}. Say what each kind does, \
                as in {}, where ACTION is move, undo, start, note or ignore. If another field holds the kind, use --field kind=NAME. \
                `mirror-audit init` works this out from the games", kinds.first_option();
        "two-layouts" GameOrEvent
            => "this record has a field of moves, and its id has single moves too; read it as an event with --field move=NAME or --field x=NAME, \
                or as a whole game with --field move= --field x=";
        "long-message" NullMessage
            => "MESSAGE is null, as journald writes it for a long message, so a game may be lost; export the journal with journalctl --all";
        "other-base" PipeCountsFromOne => "its games show that it counts from 1, but piped input is read as counting from 0; use --base 1";
        "duplicate" DuplicateInDoubt { duplicate: Box<Duplicate>, cure: Word } => "{duplicate}; {cure}";
        "mixed-formats" MixedExport { format: Word, ruleset: Word, other: Word }
            => "one export has one format, here {format}, and some of these games are written as {other}; choose with --where, as in --where ruleset={ruleset}";
        "duplicate" TooManyToCompare
            => "more than {} games cannot be compared for duplicates; use --duplicates off", super::grouped(MAX_GAMES_COMPARED as u64);
        "two-players" NamesakesMeet { one: Quoted, other: Quoted }
            => "{one} plays {other}, so names that differ only in letter case or spacing are not one player here; use --names exact";
        "two-players" NameWithTwoIds { name: Quoted, one: Quoted, other: Quoted, earlier: Spot, options: Phrase }
            => "{name} has the id {other} here and {one} at {earlier}; if they are two people, count players by their ids with {options}, \
                and if they are one, use --names exact";
        "bad-ruling" RulingTooWide { one: Spot, other: Spot }
            => "this ruling matches several games, such as {one} and {other}; add a test that tells them apart";
        "bad-ruling" RulingsDisagree { other_line: u64, game: Spot }
            => "this ruling and the one on line {other_line} give the game at {game} different results; take one out";
    }

    Severity::Unanswerable => {
        "bad-test" NotComparable { test: Phrase, written: Quoted, place: Spot, in_braces: Phrase }
            => "{test}: the value is no number or date, but {place} has {written}; to compare with another key, write it in braces, as in {in_braces}";
        "ambiguous-date" AmbiguousDate { written: Quoted, place: Phrase }
            => "{place}: the date {written} has two readings; use --dates dmy if the day comes first, or --dates mdy";
        "unknown-field" KeyNeverMet { option: Phrase, keys: Keys }
            => "{option}: no record has a field of that name{keys}, and it is neither player, symmetry nor a column of report";
    }
}

/// What is wrong with a Jelmata board's size.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum SizeFlaw {
    #[error("is not square")]
    Oblong,
    #[error("is not a whole number")]
    NotANumber,
    #[error("is not between {} and {}", JELMATA_SIZES.start(), JELMATA_SIZES.end())]
    OutOfRange,
}

impl Cause {
    /// Further lines, for a terminal, that stand under the words.
    pub fn details(&self) -> &[String] {
        if let Cause::DuplicateInDoubt { duplicate, .. } = self { &duplicate.details } else { &[] }
    }

    pub fn not_utf8() -> Cause {
        Cause::NotUtf8 { table: None, is_wide: false }
    }

    pub fn addresses_masked(count: usize) -> Option<Cause> {
        (count > 0).then_some(Cause::AddressesMasked { count: count as u64 })
    }

    /// For a file that a scan has found, and that this keeps from being read.
    pub fn unread(self) -> Cause {
        Cause::UnreadFile { why: Box::new(self) }
    }

    /// Whether a record with this fault runs on to wherever the next one seems to start.
    pub fn is_never_closed(&self) -> bool {
        use Cause::*;
        matches!(
            self,
            CutOff
                | JsonCutOff
                | UnclosedQuote
                | UnclosedComment
                | UnclosedVariation
                | UnclosedGame
                | CutInsideValue
                | UnclosedValue { .. }
        )
    }

    /// Whether a record with this fault may have fields that were not read.
    pub fn hides_fields(&self) -> bool {
        use Cause::*;
        match self {
            RecordTooLong
            | TooManyRows
            | TooManyChessMoves
            | MovesMayBeMissing
            | LastRowCutOff { .. } => true,
            BadJson { .. } | NotAnObject { .. } | DataFrameColumns | HoldsOtherGames => true,
            ShortRow { .. }
            | LongRow { .. }
            | ExtraCell { .. }
            | RowInACell
            | BackslashEscapes
            | MovesSpill => true,
            NotATag { .. }
            | CommentHoldsAGame
            | NotSgf { .. }
            | LostBracket { .. }
            | StrayBracket { .. } => true,
            ValueWithNoProperty { .. }
            | ClosedInsideComment
            | MovesOutsideAGame
            | SwitchToUtf16
            | SwitchFromUtf16 => true,
            FormulaWithNoValue { .. }
            | ErrorValue { .. }
            | PlayerWithNoName { .. }
            | NotTwoPlayers { .. } => true,
            DisputedField { .. }
            | DisputedTag { .. }
            | DisputedMoves
            | DisputedMovePart { .. }
            | DisputedPlace => true,
            other => other.is_never_closed(),
        }
    }

    pub fn is_an_ambiguous_result(&self) -> bool {
        use Cause::*;
        matches!(
            self,
            UnknownResult { .. }
                | UnknownChessResult { .. }
                | ResultNamesBoth { .. }
                | ResultIsAlsoAName { .. }
        )
    }

    /// What tells causes apart that repeat across a file: their kind, and the cure that they give.
    pub fn kind(&self) -> (std::mem::Discriminant<Cause>, Option<Phrase>) {
        let cure = match self {
            Cause::NoMoves { keys } | Cause::NoSize { keys } => Some(keys.to_string().into()),
            Cause::DisputedField { field, .. } => Some((*field).into()),
            Cause::OffBoard { fitting_base, .. } => {
                fitting_base.map(|base| base.to_string().into())
            }
            _ => None,
        };
        (std::mem::discriminant(self), cure)
    }
}

impl Passed {
    /// The note on one of them. The review adds such notes up.
    pub fn once(self) -> Cause {
        Cause::PassedOver { what: self, count: 1, first: Vec::new() }
    }
}

impl From<&io::Error> for Cause {
    fn from(error: &io::Error) -> Cause {
        let carried = error.get_ref().and_then(|inner| inner.downcast_ref::<Cause>());
        carried.cloned().unwrap_or_else(|| Cause::Io { error: describe(error).into() })
    }
}

impl std::error::Error for Cause {}

/// Lets a cause pass through a reader.
impl From<Cause> for io::Error {
    fn from(cause: Cause) -> io::Error {
        io::Error::other(cause)
    }
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Cause {
        Cause::from(&error)
    }
}

/// An I/O error in plain words, without its number.
pub fn describe(error: &io::Error) -> String {
    let text = error.to_string();
    let words = text.split(" (os error").next().unwrap_or(&text);
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

fn games_option(path: &str) -> String {
    format!("--field {}", super::typed(&format!("games={path}")))
}

fn when(holds: bool, words: Word) -> Word {
    if holds { words } else { "" }
}

/// The words and the phrase, or nothing if there is no phrase.
fn after(words: Word, phrase: &Option<Public>) -> String {
    phrase.as_ref().map_or(String::new(), |phrase| format!("{words}{phrase}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_has_an_entry_for_every_warning_and_refusal() {
        let manual = include_str!("../../docs/problems.md");
        for (_, code) in Cause::all_codes()
            .into_iter()
            .filter(|(severity, _)| matches!(severity, Severity::Warning | Severity::Refusal))
        {
            assert!(manual.contains(&format!("\n### `{code}`\n")), "{code}");
        }
    }
}
