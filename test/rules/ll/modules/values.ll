; Operators, casts, vectors and aggregates.
source_filename = "values.c"
target datalayout = "e-p:64:64-i64:64"

%pair = type { i8, <2 x half> }

declare i8 @llvm.abs.i8(i8, i1 immarg)
declare { i8, i1 } @llvm.sadd.with.overflow.i8(i8, i8)
declare float @llvm.fma.f32(float, float, float)
declare i8 @llvm.vector.reduce.add.v2i8(<2 x i8>)

define noundef range(i8 0, 9) i8 @src(i8 noundef %x, i8 range(i8 -4, 4) %"y z", <2 x i8> %v, i8) {
  %a = add nuw nsw i8 %x, -1
  %2 = lshr exact i8 %a, %0
  %c = icmp samesign ult i8 %2, %"y z"
  %s = select i1 %c, <2 x i8> %v, <2 x i8> <i8 1, i8 poison>
  %w = shufflevector <2 x i8> %s, <2 x i8> splat (i8 3), <2 x i32> <i32 3, i32 undef>
  %i = insertelement <2 x i8> %w, i8 %a, i64 1
  %b = bitcast <2 x i8> %i to i16
  %t = trunc nuw i16 %b to i8
  %o = call { i8, i1 } @llvm.sadd.with.overflow.i8(i8 %t, i8 %x)
  %e = extractvalue { i8, i1 } %o, 0
  %f = freeze i8 %e
  ret i8 %f
}

define i8 @tgt(i8 %x, i8 %y, <2 x i8> %v, i8 %w) {
  %a = tail call i8 @llvm.abs.i8(i8 %x, i1 true)
  %r = call i8 @llvm.vector.reduce.add.v2i8(<2 x i8> %v)
  %e = extractelement <2 x i8> zeroinitializer, i8 %r
  %o = or disjoint i8 %a, %e
  ret i8 %o
}

define %pair @src_float(float nofpclass(nan ninf) %x, <vscale x 2 x double> %v) "denormal-fp-math"="preserve-sign,ieee" {
  %a = fadd nnan nsz float %x, 1.500000e+00
  %n = fneg fast float %a
  %m = call contract float @llvm.fma.f32(float %n, float 0x7FF4000000000000, float -0.0)
  %c = fcmp ninf true float %m, %x
  %h = fptrunc float %m to half
  %l = fpext half %h to x86_fp80
  %k = fmul x86_fp80 %l, 0xK3FFF8000000000000001
  %q = fsub fp128 0xL00000000000000013FFF000000000000, undef
  %u = uitofp nneg i1 %c to bfloat
  %z = zext i1 %c to i8
  %r = insertvalue %pair { i8 0, <2 x half> <half 0xH3C01, half 1.0> }, i8 %z, 0
  ret %pair %r
}

define %pair @tgt_float(float %x, <vscale x 2 x double> %v) vscale_range(1,4) {
  %s = shufflevector <vscale x 2 x double> %v, <vscale x 2 x double> poison, <vscale x 2 x i32> zeroinitializer
  ret %pair undef
}
