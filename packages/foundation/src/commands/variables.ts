/** These decide which code or configuration a program loads, or the shell evaluates what they are given. */
const STEERING =
  /^(?:(?:LD|DYLD|GIT|BASH|XDG|SSH|LESS|PYTHON|PERL|RUBY|NPM_CONFIG|CARGO|RUSTUP|RUSTC|PIP|YARN|COREPACK|GO[A-Z]|AWK|GREP|RIPGREP|GNUPG|PS\d|ZDOT)\w*|\w*(?:PATH|HOME|PAGER|EDITOR|OPTIONS|OPTS|CONFIG|COMMAND|PROXY|SHELL)|ENV|IFS|PWD|OLDPWD|VISUAL|BROWSER|SHELLOPTS|GLOBIGNORE|EXECIGNORE|POSIXLY_CORRECT|TMPDIR|MAGIC|TAPE|NULLCMD|READNULLCMD|S?RANDOM|SECONDS|OPTIND|HISTCMD|MAILCHECK)$/i;

/** These change only what a program prints, or which of its own settings it picks. */
const COSMETIC =
  /^(?:(?:CI|TZ|LANG|LANGUAGE|LC_\w+|TERM|COLUMNS|LINES|NO_COLOR|FORCE_COLOR|CLICOLOR|DEBUG|VERBOSE|LOG_LEVEL|PORT|\w+_ENV|RUST_LOG|RUST_BACKTRACE|CARGO_TERM_COLOR|CGO_ENABLED|GOOS|GOARCH|PYTHONUNBUFFERED|PYTHONDONTWRITEBYTECODE|GIT_OPTIONAL_LOCKS|GIT_TERMINAL_PROMPT)=[\w.,:*/+-]*|(?:GIT_)?PAGER=(?:cat)?|PYTHONPATH=(?:\.|src))$/;

/** An allow rule for a command also covers it behind such an assignment. */
export const isCosmetic = (assignment: string): boolean => COSMETIC.test(assignment) && !/^BASH_/.test(assignment);

/** Whether an assignment can make a safe command run something else. */
export const steersPrograms = (assignment: string): boolean =>
  !isCosmetic(assignment) && STEERING.test(assignment.replace(/[[+=].*/s, ''));
