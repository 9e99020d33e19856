; Globals, constant expressions and memory.
%node = type <{ i32, [2 x ptr] }>

@text = private unnamed_addr constant [3 x i8] c"a\0A\00", align 1
@table = constant %node <{ i32 7, [2 x ptr] [ptr @text, ptr getelementptr inbounds (i8, ptr @count, i64 1)] }>
@count = global i32 0, section "data", align 4
@maybe = extern_weak addrspace(1) global i8
@other = alias i32, ptr @count

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.lifetime.start.p0(ptr)
declare <2 x i8> @llvm.masked.load.v2i8.p0(ptr, <2 x i1>, <2 x i8>)

define ptr @src(ptr nonnull align 4 dereferenceable(8) %p, ptr byval(i32) %q, i64 %i) null_pointer_is_valid {
  %a = alloca %node, i32 2, align 8
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %a, ptr @table, i64 20, i1 false)
  %g = getelementptr inbounds nuw %node, ptr %a, i64 0, i32 1, i64 %i
  %l = load ptr, ptr %g, align 1, !nonnull !0, !noundef !0, !align !1
  store i64 add (i64 ptrtoint (ptr @other to i64), i64 1), ptr %p, align 4
  %v = call <2 x i8> @llvm.masked.load.v2i8.p0(ptr align 2 %q, <2 x i1> <i1 true, i1 false>, <2 x i8> poison)
  ret ptr %l
}

define ptr @tgt(ptr %p, ptr byval(i32) %q, i64 %i) {
  %v = getelementptr i8, ptr null, <2 x i64> <i64 0, i64 1>
  %n = inttoptr i64 %i to ptr
  %c = addrspacecast ptr addrspace(1) @maybe to ptr
  %e = icmp eq ptr %n, %c
  ret ptr %c
}

!0 = !{}
!1 = !{i64 4}
