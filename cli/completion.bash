# shellcheck shell=bash
# Bash completion for lanefuzz. The words come from --help, so they cannot go stale.

_lanefuzz() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words=''
  if ((COMP_CWORD == 1)); then
    words=$("$1" --help | sed -n '/^Subcommands:/I,$s/^  \([a-z]\+\) .*/\1/p')
  elif [[ $current == -* ]]; then
    words=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -oE -- '--[a-z][a-z-]+')
  elif [[ $previous == --* ]]; then
    words=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null |
      sed -n "s/^ *${previous//[^a-z-]/} [^{]*{\(.*\)}.*/\1/p" | tr , ' ')
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _lanefuzz lanefuzz
