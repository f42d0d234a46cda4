//! `skslc completions`

use crate::support::Folder;

#[test]
fn every_shell_gets_the_commands_and_options() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let (script, _) = Folder::with(&[]).run(&format!("completions {shell}")).prints(0);
        assert!(["upgrade", "in-place", "target-env"].iter().all(|word| script.contains(word)), "{shell}");
    }
}

#[test]
fn needs_one_known_shell() {
    Folder::with(&[]).run("completions csh").fails(2, "expected one of bash, zsh, fish, elvish, powershell");
    Folder::with(&[]).run("completions").fails(2, "takes one SHELL");
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_options_and_values() {
    // Calls the registered function as bash does when Tab is pressed after the arguments.
    let press_tab = r#"
        eval "$(skslc completions bash)"
        registered=$(complete -p skslc); registered=${registered##*-F }
        COMP_WORDS=(skslc "$@"); COMP_CWORD=$#
        ${registered%% *} skslc "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}"
        echo "${COMPREPLY[*]}""#;
    let folder = Folder::with(&[("blur.sksl", "")]);
    for (typed, offered) in [
        ("upg", "upgrade"),
        ("--target-e", "--target-env"),
        ("upgrade --in", "--in-place"),
        ("check --in", ""),
        ("check --kind mesh", "mesh-vertex mesh-fragment"),
        ("blur.sksl --deny narr", "narrowing"),
        ("explain E0201", "E0201"),
        ("completions f", "fish"),
        ("upgrade -o bl", "blur.sksl"),
    ] {
        let mut bash = folder.tool("bash");
        bash.args(["--norc", "-c", press_tab, "bash"]).args(typed.split(' '));
        assert_eq!(crate::support::Run::of(&mut bash).prints(0).0.trim_end(), offered, "{typed}");
    }
}
