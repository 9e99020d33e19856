// The benchmark's generated inputs. Constants and widths vary, so that few rules are the same query.

const repeat = (count: number, text: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => text(index)).join("");

/** Source and target bodies over `%x` and `%y`. One in eight is wrong. */
function fold(index: number): { type: string; sides: [string, string] } {
  const width = [16, 32, 64][index % 3];
  const type = `i${width}`;
  const [c, d, s] = [(index % 30011) + 3, ((index * 7919) % 997) + 1, (index % (width - 2)) + 1];
  const folds: [string, string][] = [
    [`%a = add T %x, ${c};%r = add T %a, ${d}`, `%r = add T %x, ${c + d}`],
    [`%a = or T %x, ${c};%b = and T %a, %y;%r = and T %b, ${c}`, `%r = and T %y, ${c}`],
    [`%a = shl T %x, ${s};%r = lshr T %a, ${s}`, `%r = and T %x, ${2n ** BigInt(width - s) - 1n}`],
    [`%a = sub T ${c}, %x;%b = sub T %a, %y;%r = xor T %b, -1`, `%s = add T %x, %y;%r = add T %s, ${-c - 1}`],
    [`%c = icmp ult T %x, ${c};%r = select i1 %c, T %x, T ${c}`, `%r = call T @llvm.umin.T(T %x, T ${c})`],
    [
      `%a = add nuw T %x, ${c};%c = icmp ugt T %a, ${c + d};%r = zext i1 %c to T`,
      `%e = icmp ugt T %x, ${d};%r = zext i1 %e to T`,
    ],
    [`%a = mul T %x, ${c};%b = mul T %x, ${d};%r = sub T %a, %b`, `%r = mul T %x, ${c - d}`],
    [`%a = add T %x, ${c};%r = add nsw T %a, ${d}`, `%r = add nsw T %x, ${c + d}`],
  ];
  const [source, target] = folds[index % folds.length].map((side) => side.replaceAll("T", type).replaceAll(";", "\n"));
  return { type, sides: [source, target] };
}

const define = (name: string, type: string, body: string): string =>
  `define ${type} @${name}(${type} %x, ${type} %y) {\n${body.replace(/^/gm, "  ")}\n  ret ${type} %r\n}\n\n`;

const pair = (type: string, [source, target]: string[], suffix = ""): string =>
  define(`src${suffix}`, type, source) + define(`tgt${suffix}`, type, target);

export const pairs = (count: number, first = 0): string =>
  repeat(count, (index) => {
    const { type, sides } = fold(first + index);
    return pair(type, sides, count > 1 ? String(index) : "");
  });

export const rules = (count: number): string =>
  repeat(count, (index) => `Name: rule ${index}\n${fold(index).sides.join("\n  =>\n")}\n\n`);

const chain = (length: number, instruction: (previous: string, index: number) => string): string =>
  repeat(length, (index) => {
    const register = index === length - 1 ? "%r" : `%v${index}`;
    return `${register} = ${instruction(index === 0 ? "%x" : `%v${index - 1}`, index)}\n`;
  }).trimEnd();

/** The target spells each step of the source another way. */
export const longFunction = (length: number, suffix = ""): string =>
  pair(
    "i32",
    [
      chain(length, (value, i) => (i % 2 ? `xor i32 ${value}, ${i}` : `sub i32 ${value}, ${i + 1}`)),
      chain(length, (value, i) => (i % 2 ? `xor i32 ${i}, ${value}` : `add i32 ${value}, ${-i - 1}`)),
    ],
    suffix,
  );

/** Steps of ten instructions, each with a load, a store, a branch and a call. The target differs in every one. */
export function busyFunction(length: number): string {
  const step = (sum: (index: number) => string) => (i: number) =>
    `%g${i} = getelementptr inbounds i32, ptr @table, i64 ${i}
%l${i} = load i32, ptr %g${i}
%s${i} = ${sum(i)}
%c${i} = icmp ult i32 %y, ${i}
br i1 %c${i}, label %call${i}, label %next${i}
call${i}:
store i32 %s${i}, ptr %g${i}
call void @use(i32 %l${i})
br label %next${i}
next${i}:
%p${i} = phi i32 [ ${i}, %call${i} ], [ 7, %${i === 0 ? "0" : `next${i - 1}`} ]
%v${i} = xor i32 ${i === 0 ? "%x" : `%v${i - 1}`}, %p${i}
`;
  const steps = length / 10;
  const side = (sum: (index: number) => string): string => `${repeat(steps, step(sum))}%r = freeze i32 %v${steps - 1}`;
  const sides = [side((i) => `sub i32 %l${i}, ${i}`), side((i) => `add i32 %l${i}, ${-i}`)];
  return `@table = external global [${steps} x i32]\ndeclare void @use(i32)\n${pair("i32", sides)}`;
}

export const largeModule = (bytes: number): string =>
  repeat(Math.ceil(bytes / longFunction(100).length), (index) => longFunction(100, String(index)));

/** `(x | y) - (x & y)` to `x ^ y`. */
export const xorAt = (type: string): string =>
  pair(type, [`%o = or ${type} %x, %y\n%a = and ${type} %x, %y\n%r = sub ${type} %o, %a`, `%r = xor ${type} %x, %y`]);

export const everyWidth = "Name: zext nneg to sext\n%r = zext nneg %x\n  =>\n%r = sext %x\n";
