/** The TextMate grammar of WGSL and its dialects. */

import type { IRawGrammar } from "vscode-textmate";

export interface Rule {
  name?: string;
  contentName?: string;
  include?: string;
  match?: string;
  begin?: string;
  end?: string;
  while?: string;
  applyEndPatternLast?: boolean;
  captures?: Captures;
  beginCaptures?: Captures;
  endCaptures?: Captures;
  patterns?: Rule[];
}

type Captures = Record<number, Rule>;

export interface Grammar extends Pick<IRawGrammar, "scopeName" | "injectionSelector"> {
  patterns: Rule[];
  repository?: Record<string, Rule>;
}

const { raw } = String;
const NAME = raw`[\p{L}_]\w*`;
const SCALAR = "bool|[iuf](?:16|32|64)";
const SHAPED = "vec[234][iufh]?|mat[234]x[234][fh]?|coop_mat(?:8x8|16x16)";
const TEXTURE = raw`texture_(?:depth_|storage_)?(?:multisampled_)?(?:[123]d|cube)(?:_array)?|texture_external`;
const OTHER_TYPE = "array|atomic|ptr|sampler|sampler_comparison|binding_array|acceleration_structure|ray_query";
const SPACE = "function|private|workgroup|uniform|storage|immediate|push_constant|read|write|read_write";
const DIRECTIVE =
  "if|ifdef|ifndef|elif|elifdef|elifndef|else(?:[ \\t]+if(?:n?def)?)?|endif|" +
  "import|include|define|undef|define_import_path|enable|pragma|error";

/** Names the groups of a pattern, in order. */
export function captures(...scopes: string[]): Captures {
  return Object.fromEntries(scopes.map((name, index) => [index + 1, { name }]));
}

function token(scope: string, match: string): Rule {
  return { name: `${scope}.wgsl`, match };
}

function word(scope: string, words: string): Rule {
  return token(scope, raw`\b(?:${words})\b`);
}

function parts(match: string, ...scopes: string[]): Rule {
  return { match, captures: captures(...scopes.map((scope) => `${scope}.wgsl`)) };
}

/** No rule spans a line, a quote or a hole, so none can run past the end of a host's string. */
const CODE: Rule[] = [
  parts(
    raw`(#[ \t]*(?:import|include))[ \t]*("[^"\x60]*"|<[^<>\x60"]*>)`,
    "keyword.control.directive",
    "string.quoted",
  ),
  token("keyword.control.directive", raw`#[ \t]*(?:${DIRECTIVE})\b`),
  token("constant.other.placeholder", raw`#\{${NAME}\}|#${NAME}`),
  parts(raw`^\s*(use)\s+('[^'\x60"]*')`, "keyword.control.import", "string.quoted"),
  token("entity.name.function.decorator", `@!?${NAME}`),
  parts(raw`\b(fn)\s+(${NAME})`, "storage.type.function", "entity.name.function"),
  parts(raw`\b(struct|alias)\s+(${NAME})`, "storage.type", "entity.name.type"),
  parts(raw`\b(const|override)\s+(?!fn\b)(${NAME})`, "storage.type", "variable.other.constant"),
  word("storage.type", "alias|const|fn|let|override|struct|var"),
  word("keyword.control", "break|case|continue|continuing|default|discard|else|for|if|loop|return|switch|while"),
  word("keyword.other", "const_assert|diagnostic|enable|requires"),
  word("keyword.control.import", raw`import|as(?=\s+\w)|(?:package|super)(?=::)`),
  word("storage.modifier", raw`(?:public|private|virtual)(?=\s+\w)|(?<=[<,]|[<,]\s)(?:${SPACE})(?=\s*[,>])`),
  word("constant.language", "true|false"),
  token("constant.numeric", raw`\b0[xX]\h*\.?\h*(?:[pP][+-]?\d+)?l?[iufh]?\b`),
  token("constant.numeric", raw`(?:\b\d+\.?\d*|(?<![\w)\]])\.\d+)(?:[eE][+-]?\d+)?l?[iufh]?`),
  parts(raw`(\.)(${NAME})`, "punctuation.accessor", "variable.other.property"),
  word("support.type", [SCALAR, SHAPED, TEXTURE, OTHER_TYPE].join("|")),
  word("entity.name.namespace", `${NAME}(?=::)`),
  word("variable.other.constant", raw`\p{Lu}[\p{Lu}\d_]+(?!\s*\()`),
  word("entity.name.type", raw`\p{Lu}\w*\p{Ll}\w*`),
  word("entity.name.function", raw`${NAME}(?=\s*\()|bitcast`),
  word("variable.other", NAME),
  token("keyword.operator", raw`[-+*/%&|^~!=<>]`),
  token("punctuation.separator", "[,:;]"),
];

/**
 * WGSL, as the repository entry `name` and one that it needs. Within a host's string, `ends` matches what closes the
 * string, even in a comment, and `holes` are the host's escapes and substitutions.
 */
export function shader(name: string, ends?: string, holes: Rule[] = []): Record<string, Rule> {
  const orEnd = ends ? `|(?=${ends})` : "";
  const block = { include: `#${name}-block-comment` };
  const line = { name: "comment.line.double-slash.wgsl", begin: "//", end: `$${orEnd}`, patterns: holes };
  return {
    [name]: { patterns: [...holes, line, block, { include: "source.wgsl#code" }] },
    [block.include.slice(1)]: {
      name: "comment.block.wgsl",
      begin: raw`/\*`,
      end: raw`\*/${orEnd}`,
      patterns: [...holes, block],
    },
  };
}

export const LANGUAGES: Grammar[] = [
  {
    scopeName: "source.wgsl",
    patterns: [{ include: "#shader" }],
    repository: { ...shader("shader"), code: { patterns: CODE } },
  },
  { scopeName: "source.wesl", patterns: [{ include: "source.wgsl" }] },
];
