// Rows and lines for the tests of objects and their lives.
import { inModule } from "./bodies";

export const { change, isUB, mayRun, gives, allows, rulesOut } = inModule(`@g = global i8 0 | @h = global ptr null
@k = constant i8 7 | @e = external global i32 | @w = extern_weak global i8 | @big = constant [20000 x i8] zeroinitializer
declare ptr @malloc(i64) | declare ptr @calloc(i64, i64) | declare void @free(ptr) | declare void @f()
declare void @use(ptr) | declare void @keep(ptr) nofree nosync | declare i8 @peek(ptr) memory(read)`);

export const heap = (size = 1, name = "%m") => `${name} = call ptr @malloc(i64 ${size})`;
export const free = (name = "%m") => `call void @free(ptr ${name})`;
export const [start, end] = ["start", "end"].map((marker) => `call void @llvm.lifetime.${marker}(ptr %a)`);
export const unless = (condition, body) => `br i1 ${condition}, label %z, label %y | y: | ${body} | br label %z | z:`;
export const isNull = (name) => `%r = icmp eq ptr ${name}, null`;
