//! `man`: the manual page.

use std::io::{self, Write};

/// One page for the program and all its commands, as there is only one to print.
pub fn render(program: &clap::Command, out: &mut Vec<u8>) -> io::Result<()> {
    let page = clap_mangen::Man::new(program.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    page.render_options_section(out)?;
    for command in program.get_subcommands() {
        let name = command.get_name();
        let page = clap_mangen::Man::new(command.clone().bin_name(format!("mirror-audit {name}")));
        let mut sections = Vec::new();
        page.render_synopsis_section(&mut sections)?;
        page.render_description_section(&mut sections)?;
        page.render_options_section(&mut sections)?;
        writeln!(out, ".SH \"COMMAND: {}\"", name.to_uppercase())?;
        out.write_all(String::from_utf8_lossy(&sections).replace("\n.SH ", "\n.SS ").as_bytes())?;
        write_examples(command, ".SS", out)?;
    }
    write_examples(program, ".SH", out)
}

fn write_examples(command: &clap::Command, heading: &str, out: &mut Vec<u8>) -> io::Result<()> {
    let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    writeln!(
        out,
        "{heading} EXAMPLES\n.nf\n{}\n.fi",
        text.trim_start_matches("Examples:\n").replace('-', "\\-")
    )
}
