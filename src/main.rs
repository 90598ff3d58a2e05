//! The `mirror-audit` command.

fn main() -> std::process::ExitCode {
    mirror_audit::run()
}
