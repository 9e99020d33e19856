; RUN: opt < %s -passes=instcombine -S | FileCheck %s

declare void @use(i8)

define i8 @straight(i8 %x, i8 %y) {
; CHECK-LABEL: @straight(
; CHECK-NEXT:    [[A:%.*]] = shl nsw i8 [[X:%.*]], 2
; CHECK-NEXT:    call void @use(i8 [[A]])
; CHECK-NEXT:    [[R:%.*]] = sub i8 [[Y:%.*]], [[A]]
; CHECK-NEXT:    ret i8 [[R]]
;
  %a = mul nsw i8 %x, 4
  call void @use(i8 %a)
  %r = sub i8 %y, %a
  ret i8 %r
}

define noundef i8 @branches(i1 %c, ptr %p) {
; CHECK-LABEL: define noundef i8 @branches(
; CHECK-SAME: i1 [[C:%.*]], ptr [[P:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*:]]
; CHECK-NEXT:    br i1 [[C]], label %[[THEN:.*]], label %[[END:.*]]
; CHECK:       [[THEN]]:
; CHECK-NEXT:    store i8 3, ptr [[P]], align 1
; CHECK-NEXT:    br label %[[END]]
; CHECK:       [[END]]:
; CHECK-NEXT:    ret i8 0
;
entry:
  br i1 %c, label %then, label %end
then:
  %three = add i8 1, 2
  store i8 %three, ptr %p
  br label %end
end:
  ret i8 0
}
