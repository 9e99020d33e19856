; Blocks, calls, attribute groups and metadata.
declare fastcc void @use(i8 noundef zeroext) #0
declare noalias ptr @make(i64, ...) memory(read, argmem: readwrite)
declare void @llvm.assume(i1 noundef)

define dso_local i8 @src(i8 returned %x, i1 %c, ptr %f) local_unnamed_addr #1 {
entry:
  switch i8 %x, label %other [
    i8 0, label %join
    i8 1, label %join
    i8 -1, label %loop
  ], !prof !0

loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  call fastcc void @use(i8 zeroext %next) nounwind
  br i1 %c, label %loop, label %join

other:
  %p = tail call nonnull ptr (i64, ...) @make(i64 8, i8 %x)
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 8), "nonnull"(ptr %p) ]
  %g = call i8 %f(ptr captures(none) readonly %p), !range !1
  unreachable

join:
  %r = phi i8 [ 3, %entry ], [ 3, %entry ], [ %next, %loop ]
  ret i8 %r
}

define i8 @tgt(i8 %0, i1 %1, ptr %2) #1 {
  br i1 %1, label %4, label %6

4:
  %5 = udiv i8 1, %0
  br label %6

6:
  %7 = phi i8 [ %5, %4 ], [ %0, %3 ]
  ret i8 %7
}

attributes #0 = { willreturn nofree memory(inaccessiblemem: write) "frame-pointer"="all" }
attributes #1 = { mustprogress norecurse nounwind uwtable }

!llvm.ident = !{!2}
!0 = !{!"branch_weights", i32 1, i32 2, i32 3, i32 4}
!1 = !{i8 0, i8 2, i8 5, i8 9}
!2 = !{!"a compiler"}
