# Commands, options and their values are read from the program's own help, so they cannot go out of date.
_asmprism_cli() {
    local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} offers help
    if ((COMP_CWORD == 1)); then
        offers=$(LC_ALL=C "$1" --help | sed -n 's/^  \([a-z]*\) .*/\1/p')
    else
        # Bash splits --bits=16 at the equals sign.
        [[ $word == = ]] && word=
        [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}
        help=$(LC_ALL=C "$1" "${COMP_WORDS[1]}" --help-all 2>/dev/null)
        if [[ $word == -* ]]; then
            offers=$(grep -oE -- '^  (-., )?--[a-z0-9-]+' <<<"$help" | grep -o -- '--.*')
        elif [[ $option == --* ]]; then
            offers=$(grep -oP -- " \\Q$option\\E=\\K\\S*\\|\\S*" <<<"$help" | tr '|' ' ')
        fi
    fi
    mapfile -t COMPREPLY < <(compgen -W "$offers" -- "$word")
}
complete -o default -F _asmprism_cli asmprism-cli
