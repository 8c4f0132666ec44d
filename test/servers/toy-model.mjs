// A GGUF model that needs no download. Its one layer is all zeros, so each token alone decides the next:
// whatever it is asked, it calls `read` on a.txt, and after a tool's result it says DONE.
// It exercises a server's wire format, not a model's judgement.
export const DONE = 'Finished.';

const [START, END] = ['<|im_start|>', '<|im_end|>'];
/** The template ends the prompt with one of these. */
const [ASKED, ANSWERED] = ['<|asked|>', '<|answered|>'];
const CALL = ['<tool_call>', '\n{"name":▁"read",▁"arguments":▁{"file_path":▁"a.txt"}}\n', '</tool_call>'];
const CHAINS = [
  [ASKED, ...CALL, END],
  [ANSWERED, DONE, END],
];

const JINJA = `{%- if tools %}${START}system
<tools>{% for tool in tools %}{{ tool | tojson }}{% endfor %}</tools>${END}
{% endif %}{%- for message in messages %}${START}{{ message.role }}
{{ message.content or '' }}{% for call in message.tool_calls or [] %}<tool_call>
{"name": "{{ call.function.name }}", "arguments": {{ call.function.arguments | tojson }}}
</tool_call>{% endfor %}${END}
{% endfor %}{%- if add_generation_prompt %}${START}assistant
{% if messages[-1].role == 'tool' %}${ANSWERED}{% else %}${ASKED}{% endif %}{% endif %}`;

/** The same, for Ollama. */
export const GO_TEMPLATE = `{{- if .Tools }}${START}system
<tools>{{ range .Tools }}{{ . }}{{ end }}</tools>${END}
{{ end }}{{ $last := "" }}{{ range .Messages }}{{ $last = .Role }}${START}{{ .Role }}
{{ .Content }}{{ if .ToolCalls }}<tool_call>
{{ range .ToolCalls }}{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}{{ end }}
</tool_call>{{ end }}${END}
{{ end }}${START}assistant
{{ if eq $last "tool" }}${ANSWERED}{{ else }}${ASKED}{{ end }}`;

const KINDS = { normal: 1, unknown: 2, control: 3, added: 4, byte: 6 };
const VOCABULARY = [
  ['<unk>', KINDS.unknown],
  ...[START, END, ASKED, ANSWERED].map((token) => [token, KINDS.control]),
  ...Array.from({ length: 256 }, (_, byte) => [`<0x${byte.toString(16).padStart(2, '0').toUpperCase()}>`, KINDS.byte]),
  ...[...CALL, DONE].map((token) => [token, token.startsWith('<') ? KINDS.added : KINDS.normal]),
  ['▁', KINDS.normal],
];
const WIDTH = 64;
const ALIGNMENT = 32;

const raw = (Type, ...values) => Buffer.from(Type.from(values).buffer);
const u32 = (value) => raw(Uint32Array, value);
const u64 = (value) => raw(BigUint64Array, BigInt(value));
const f32 = (value) => raw(Float32Array, value);
const string = (text) => Buffer.concat([u64(Buffer.byteLength(text)), Buffer.from(text)]);
const padded = (bytes) => Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT);

// GGUF's codes for the types of a value.
const TYPES = new Map([
  [u32, 4],
  [f32, 6],
  [string, 8],
]);
const INT32 = 5;
const one = (encode, value) => [u32(TYPES.get(encode)), encode(value)];
const many = (encode, values, type = TYPES.get(encode)) => [
  u32(9),
  u32(type),
  u64(values.length),
  ...values.map(encode),
];
const NO = [u32(7), Buffer.from([0])];

const idOf = (token) => VOCABULARY.findIndex(([known]) => known === token);

const METADATA = {
  'general.architecture': one(string, 'llama'),
  'general.file_type': one(u32, 0),
  'llama.context_length': one(u32, 16_384),
  'llama.embedding_length': one(u32, WIDTH),
  'llama.feed_forward_length': one(u32, WIDTH),
  'llama.block_count': one(u32, 1),
  'llama.attention.head_count': one(u32, 1),
  'llama.attention.head_count_kv': one(u32, 1),
  'llama.attention.layer_norm_rms_epsilon': one(f32, 1e-5),
  'tokenizer.ggml.model': one(string, 'llama'),
  'tokenizer.ggml.tokens': many(
    string,
    VOCABULARY.map(([token]) => token),
  ),
  'tokenizer.ggml.scores': many(
    f32,
    VOCABULARY.map(() => 0),
  ),
  'tokenizer.ggml.token_type': many(
    u32,
    VOCABULARY.map(([, kind]) => kind),
    INT32,
  ),
  'tokenizer.ggml.bos_token_id': one(u32, idOf(START)),
  'tokenizer.ggml.eos_token_id': one(u32, idOf(END)),
  'tokenizer.ggml.add_bos_token': NO,
  'tokenizer.ggml.add_space_prefix': NO,
  'tokenizer.chat_template': one(string, JINJA),
};

function tensors() {
  const matrix = (rows) => ({ shape: [WIDTH, rows], values: new Float32Array(WIDTH * rows) });
  const ones = () => ({ shape: [WIDTH], values: new Float32Array(WIDTH).fill(1) });
  const [embedding, output] = [matrix(VOCABULARY.length), matrix(VOCABULARY.length)];
  // Each token of a chain gets a dimension of its own, which the output maps to the next token.
  const steps = CHAINS.flatMap((chain) => chain.slice(0, -1).map((token, i) => [token, chain[i + 1]]));
  for (const [dimension, [token, next]] of steps.entries()) {
    embedding.values[idOf(token) * WIDTH + dimension] = 1;
    output.values[idOf(next) * WIDTH + dimension] = 10;
  }
  const layer = ['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_gate', 'ffn_up', 'ffn_down'];
  return [
    ['token_embd', embedding],
    ['output', output],
    ...['output_norm', 'blk.0.attn_norm', 'blk.0.ffn_norm'].map((name) => [name, ones()]),
    ...layer.map((name) => [`blk.0.${name}`, matrix(WIDTH)]),
  ];
}

export function toyModel() {
  const all = tensors();
  const header = [Buffer.from('GGUF'), u32(3), u64(all.length), u64(Object.keys(METADATA).length)];
  for (const [key, value] of Object.entries(METADATA)) header.push(string(key), ...value);
  let offset = 0;
  for (const [name, { shape, values }] of all) {
    header.push(string(`${name}.weight`), u32(shape.length), ...shape.map(u64), u32(0), u64(offset));
    offset += values.byteLength;
  }
  return Buffer.concat([padded(Buffer.concat(header)), ...all.map(([, { values }]) => Buffer.from(values.buffer))]);
}
