/** One simple command of a zsh, bash or fish script. Quotes are removed and nothing is expanded. */
export interface ShellCommand {
  words: string[];
  line: number;
  isInFunction: boolean;
  /** It lies in an `if`, a `case` or a loop of its own function, or of the file if it is in none. */
  isInBranch: boolean;
  /** It follows `&&` or `||`. */
  isChained: boolean;
}

type Scope = Pick<ShellCommand, 'isInFunction' | 'isInBranch'>;

// Every closing mark is optional, so that an unclosed one costs a single pass.
const QUOTED = String.raw`'[^']*'?|"(?:\\.|[^"\\])*"?|\\.`;
const WORD = String.raw`(?:${QUOTED}|\$\([^()]*\)?|\$\{[^}\n]*\}?|[^\s;&|()<>'"\\])+`;
const HERE_DOCUMENT = String.raw`<<-?[ \t]*['"\\]?(?<marker>[A-Za-z_]\w*)['"]?`;
const TOKEN = String.raw`#[^\n]*|\\\r?\n|<<<|${HERE_DOCUMENT}|(?<separator>\(\)|&&|\|\||[\n;&|()])|(?<word>${WORD})|.`;

const BRANCHES = new Set(['if', 'case', 'switch', 'for', 'while', 'until', 'select']);
const CLOSERS = new Set(['fi', 'esac', 'done', 'end', '}']);
const FILLERS = new Set(['then', 'else', 'elif', 'do', '!']);
const FILE_SCOPE: Scope = { isInFunction: false, isInBranch: false };
const FUNCTION_SCOPE: Scope = { isInFunction: true, isInBranch: false };
const QUOTED_PART = new RegExp(QUOTED, 'gs');

function unquote(word: string): string {
  return word.replace(QUOTED_PART, (part) => {
    if (part.startsWith("'")) return part.replaceAll("'", '');
    return part.startsWith('"') ? part.replace(/\\(["\\$`])|\\\n|"/g, '$1') : part.slice(1).replace('\n', '');
  });
}

/** The raw words between separators, without comments and here-documents. */
function* statementsOf(text: string): Generator<{ words: string[]; line: number; separator: string }> {
  const token = new RegExp(TOKEN, 'sy');
  let [words, line, start]: [string[], number, number] = [[], 1, 1];
  let marker: string | undefined;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    const { word, separator, marker: opened } = match.groups ?? {};
    marker ??= opened;
    if (word !== undefined && words.push(word) === 1) start = line;
    if (separator !== undefined) {
      yield { words, line: start, separator };
      words = [];
    }
    if (separator === '\n' && marker !== undefined) {
      const end = new RegExp(String.raw`^\t*${marker}$`, 'gm');
      end.lastIndex = token.lastIndex;
      token.lastIndex = end.test(text) ? end.lastIndex : text.length;
      marker = undefined;
    }
    if (separator === '\n' || match[0].includes('\n')) {
      line += text.slice(match.index, token.lastIndex).split('\n').length - 1;
    }
  }
  yield { words, line: start, separator: '' };
}

/** Reads a script without running it. Text that is no valid script gives the commands that can be made out. */
export function parseShell(text: string, isFish = false): ShellCommand[] {
  const commands: ShellCommand[] = [];
  const scopes: Scope[] = [];
  const scope = (): Scope => scopes.at(-1) ?? FILE_SCOPE;
  let [awaitsBody, isChained] = [false, false];

  for (const { words, line, separator } of statementsOf(text)) {
    let next = 0;
    for (let word = words[0]; word !== undefined; word = words[++next]) {
      if (isFish && (word === 'case' || (word === 'if' && words[next - 1] === 'else'))) continue;
      if (word === 'function') {
        if (isFish) scopes.push(FUNCTION_SCOPE);
        else awaitsBody = true;
        next = isFish ? words.length : next + 1;
      } else if (word === '{' || word === 'begin') {
        scopes.push(awaitsBody ? FUNCTION_SCOPE : { ...scope(), isInBranch: scope().isInBranch || isChained });
        awaitsBody = false;
      } else if (BRANCHES.has(word)) scopes.push({ ...scope(), isInBranch: true });
      else if (CLOSERS.has(word)) scopes.pop();
      else if (isFish && (word === 'and' || word === 'or')) isChained = true;
      else if (!FILLERS.has(word)) break;
    }
    const rest = words.slice(next);
    if (separator === '()' && !rest.at(-1)?.endsWith('=')) awaitsBody = true;
    else if (rest.length > 0) {
      commands.push({ words: rest.map(unquote), line, isChained, ...(awaitsBody ? FUNCTION_SCOPE : scope()) });
      awaitsBody = false;
      // zsh needs no semicolon before a closing brace.
      if (rest.at(-1) === '}') scopes.pop();
    }
    if (words.length > 0) isChained = separator === '&&' || separator === '||';
  }
  return commands;
}
