declare void @f()
declare void @g()
declare void @together() convergent
declare void @sure() willreturn nounwind
declare void @loops() nounwind
declare void @throws() willreturn
declare void @use(i8)
declare i8 @get()
declare i8 @pure(i8) memory(none) willreturn nounwind
declare i8 @total(i8) memory(none) willreturn nounwind speculatable
declare i8 @same(i8 returned)

define i8 @src_branch_to_select_proved(i1 %c, i8 %x) {
  br i1 %c, label %a, label %b
a:
  br label %j
b:
  br label %j
j:
  %r = phi i8 [ %x, %a ], [ 1, %b ]
  ret i8 %r
}

define i8 @tgt_branch_to_select_proved(i1 %c, i8 %x) {
  %r = select i1 %c, i8 %x, i8 1
  ret i8 %r
}

define i8 @src_select_to_branch_refuted(i1 %c, i8 %x) {
  %r = select i1 %c, i8 %x, i8 1
  ret i8 %r
}

define i8 @tgt_select_to_branch_refuted(i1 %c, i8 %x) {
  br i1 %c, label %a, label %b
a:
  br label %j
b:
  br label %j
j:
  %r = phi i8 [ %x, %a ], [ 1, %b ]
  ret i8 %r
}

define i8 @src_switch_on_a_case_proved(i8 %x) {
  switch i8 %x, label %d [ i8 3, label %a ]
a:
  ret i8 3
d:
  ret i8 %x
}

define i8 @tgt_switch_on_a_case_proved(i8 %x) {
  ret i8 %x
}

define i8 @src_new_switch_refuted(i8 %x) {
  ret i8 %x
}

define i8 @tgt_new_switch_refuted(i8 %x) {
  switch i8 %x, label %d [ i8 3, label %a ]
a:
  ret i8 3
d:
  ret i8 %x
}

define i1 @src_unreachable_arm_proved(i1 %c) {
  br i1 %c, label %a, label %b
a:
  ret i1 %c
b:
  unreachable
}

define i1 @tgt_unreachable_arm_proved(i1 %c) {
  ret i1 true
}

define void @src_new_unreachable_refuted() {
  ret void
}

define void @tgt_new_unreachable_refuted() {
  unreachable
}

define i8 @src_short_loop_proved() {
e:
  br label %l
l:
  %i = phi i8 [ 0, %e ], [ %n, %l ]
  %n = add i8 %i, 1
  %c = icmp ult i8 %n, 3
  br i1 %c, label %l, label %x
x:
  ret i8 %n
}

define i8 @tgt_short_loop_proved() {
  ret i8 3
}

define i8 @src_long_loop_unproved() {
e:
  br label %l
l:
  %i = phi i8 [ 0, %e ], [ %n, %l ]
  %n = add i8 %i, 1
  %c = icmp ult i8 %n, 50
  br i1 %c, label %l, label %x
x:
  ret i8 %n
}

define i8 @tgt_long_loop_unproved() {
  ret i8 7
}

define i8 @src_long_loop_in_the_target_unproved() {
  ret i8 7
}

define i8 @tgt_long_loop_in_the_target_unproved() {
e:
  br label %l
l:
  %i = phi i8 [ 0, %e ], [ %n, %l ]
  %n = add i8 %i, 1
  %c = icmp ult i8 %n, 50
  br i1 %c, label %l, label %x
x:
  ret i8 %n
}

define i1 @src_assumed_proved(i1 %c) {
  call void @llvm.assume(i1 %c)
  ret i1 %c
}

define i1 @tgt_assumed_proved(i1 %c) {
  ret i1 true
}

define void @src_new_assume_refuted(i1 noundef %c) {
  ret void
}

define void @tgt_new_assume_refuted(i1 noundef %c) {
  call void @llvm.assume(i1 %c)
  ret void
}

define i1 @src_assumed_nonnull_proved(ptr %p) {
  call void @llvm.assume(i1 true) [ "nonnull"(ptr %p) ]
  %r = icmp eq ptr %p, null
  ret i1 %r
}

define i1 @tgt_assumed_nonnull_proved(ptr %p) {
  ret i1 false
}

define i2 @src_assumed_aligned_proved(ptr %p) {
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 4) ]
  %r = ptrtoint ptr %p to i2
  ret i2 %r
}

define i2 @tgt_assumed_aligned_proved(ptr %p) {
  ret i2 0
}

define i3 @src_assumed_less_aligned_refuted(ptr %p) {
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 4) ]
  %r = ptrtoint ptr %p to i3
  ret i3 %r
}

define i3 @tgt_assumed_less_aligned_refuted(ptr %p) {
  ret i3 0
}

define void @src_donothing_proved() {
  call void @llvm.donothing()
  ret void
}

define void @tgt_donothing_proved() {
  ret void
}

define void @src_dropped_trap_refuted() {
  call void @llvm.trap()
  unreachable
}

define void @tgt_dropped_trap_refuted() {
  ret void
}

define void @src_dropped_sideeffect_refuted() {
  call void @llvm.sideeffect()
  ret void
}

define void @tgt_dropped_sideeffect_refuted() {
  ret void
}

define i1 @src_vscale_in_range_proved() vscale_range(1,4) {
  %v = call i8 @llvm.vscale.i8()
  %r = icmp ult i8 %v, 5
  ret i1 %r
}

define i1 @tgt_vscale_in_range_proved() vscale_range(1,4) {
  ret i1 true
}

define i1 @src_vscale_at_its_bound_refuted() vscale_range(1,4) {
  %v = call i8 @llvm.vscale.i8()
  %r = icmp ult i8 %v, 4
  ret i1 %r
}

define i1 @tgt_vscale_at_its_bound_refuted() vscale_range(1,4) {
  ret i1 true
}

define void @src_swapped_calls_refuted() {
  call void @f()
  call void @g()
  ret void
}

define void @tgt_swapped_calls_refuted() {
  call void @g()
  call void @f()
  ret void
}

define void @src_dropped_call_refuted() {
  call void @sure()
  ret void
}

define void @tgt_dropped_call_refuted() {
  ret void
}

define void @src_new_call_refuted() {
  ret void
}

define void @tgt_new_call_refuted() {
  call void @sure()
  ret void
}

define void @src_other_argument_refuted() {
  call void @use(i8 1)
  ret void
}

define void @tgt_other_argument_refuted() {
  call void @use(i8 2)
  ret void
}

define void @src_UB_after_a_sure_call_proved() {
  call void @sure()
  unreachable
}

define void @tgt_UB_after_a_sure_call_proved() {
  ret void
}

define void @src_UB_after_a_call_that_may_hang_refuted() {
  call void @loops()
  unreachable
}

define void @tgt_UB_after_a_call_that_may_hang_refuted() {
  unreachable
}

define void @src_UB_after_a_call_that_may_unwind_refuted() {
  call void @throws()
  unreachable
}

define void @tgt_UB_after_a_call_that_may_unwind_refuted() {
  unreachable
}

define void @src_new_willreturn_refuted() {
  call void @f()
  ret void
}

define void @tgt_new_willreturn_refuted() {
  call void @f() willreturn
  ret void
}

define void @src_new_nounwind_refuted() {
  call void @f()
  ret void
}

define void @tgt_new_nounwind_refuted() {
  call void @f() nounwind
  ret void
}

define void @src_new_nofree_refuted() {
  call void @f()
  ret void
}

define void @tgt_new_nofree_refuted() {
  call void @f() nofree
  ret void
}

define void @src_new_nosync_refuted() {
  call void @f()
  ret void
}

define void @tgt_new_nosync_refuted() {
  call void @f() nosync
  ret void
}

define void @src_new_noreturn_refuted() {
  call void @f()
  ret void
}

define void @tgt_new_noreturn_refuted() {
  call void @f() noreturn
  ret void
}

define void @src_new_noreturn_on_the_function_refuted() {
  ret void
}

define void @tgt_new_noreturn_on_the_function_refuted() noreturn {
  ret void
}

define void @src_new_memory_attribute_unproved() {
  call void @f()
  ret void
}

define void @tgt_new_memory_attribute_unproved() {
  call void @f() memory(read)
  ret void
}

define void @src_new_memory_attribute_on_the_caller_unproved() {
  call void @f()
  ret void
}

define void @tgt_new_memory_attribute_on_the_caller_unproved() memory(none) {
  call void @f()
  ret void
}

define i8 @src_two_results_refuted() {
  %a = call noundef i8 @get()
  %b = call noundef i8 @get()
  ret i8 %a
}

define i8 @tgt_two_results_refuted() {
  %a = call i8 @get()
  %b = call i8 @get()
  ret i8 %b
}

define i8 @src_merged_pure_calls_proved(i8 noundef %x) {
  %a = call i8 @pure(i8 %x)
  %b = call i8 @pure(i8 %x)
  ret i8 %b
}

define i8 @tgt_merged_pure_calls_proved(i8 noundef %x) {
  %a = call i8 @pure(i8 %x)
  ret i8 %a
}

define i8 @src_pure_calls_of_other_arguments_refuted(i8 %x, i8 %y) {
  %a = call i8 @pure(i8 %x)
  %b = call i8 @pure(i8 %y)
  ret i8 %b
}

define i8 @tgt_pure_calls_of_other_arguments_refuted(i8 %x, i8 %y) {
  %a = call i8 @pure(i8 %x)
  ret i8 %a
}

define i8 @src_pure_call_of_a_value_for_one_of_its_frozen_copy_unproved(i8 %x) {
  %y = freeze i8 %x
  %a = call i8 @pure(i8 %y)
  %b = call i8 @pure(i8 %x)
  ret i8 %a
}

define i8 @tgt_pure_call_of_a_value_for_one_of_its_frozen_copy_unproved(i8 %x) {
  %b = call i8 @pure(i8 %x)
  ret i8 %b
}

define i8 @src_pure_call_of_undef_for_one_of_zero_unproved() {
  %a = call i8 @pure(i8 0)
  %b = call i8 @pure(i8 undef)
  ret i8 %a
}

define i8 @tgt_pure_call_of_undef_for_one_of_zero_unproved() {
  %b = call i8 @pure(i8 undef)
  ret i8 %b
}

define i8 @src_pure_calls_of_a_value_and_its_frozen_copy_proved(i8 %x) {
  %y = freeze i8 %x
  %a = call i8 @pure(i8 %y)
  %b = call i8 @pure(i8 %x)
  %r = sub i8 %a, %b
  ret i8 %r
}

define i8 @tgt_pure_calls_of_a_value_and_its_frozen_copy_proved(i8 %x) {
  %y = freeze i8 %x
  %a = call i8 @pure(i8 %y)
  %b = call i8 @pure(i8 %x)
  %r = sub i8 %a, %b
  ret i8 %r
}

define i8 @src_merged_pure_calls_of_undef_proved(i8 %x) {
  %a = call i8 @pure(i8 %x)
  %b = call i8 @pure(i8 %x)
  ret i8 %b
}

define i8 @tgt_merged_pure_calls_of_undef_proved(i8 %x) {
  %a = call i8 @pure(i8 %x)
  ret i8 %a
}

define i8 @src_repeated_pure_call_proved(i8 noundef %x) {
  %a = call i8 @pure(i8 %x)
  ret i8 %a
}

define i8 @tgt_repeated_pure_call_proved(i8 noundef %x) {
  %a = call i8 @pure(i8 %x)
  %b = call i8 @pure(i8 %x)
  ret i8 %b
}

define void @src_pure_call_of_a_set_for_calls_of_its_members_unproved() {
  %a = call i8 @pure(i8 0)
  %b = call i8 @pure(i8 1)
  ret void
}

define void @tgt_pure_call_of_a_set_for_calls_of_its_members_unproved() {
  %u = and i8 undef, 1
  %a = call i8 @pure(i8 %u)
  ret void
}

define i8 @src_two_pure_calls_for_one_of_poison_unproved() {
  %a = call noundef i8 @pure(i8 poison)
  ret i8 0
}

define i8 @tgt_two_pure_calls_for_one_of_poison_unproved() {
  %a = call i8 @pure(i8 0)
  %b = call i8 @pure(i8 1)
  %r = sub i8 %a, %b
  ret i8 %r
}

define half @src_frozen_zero_sign_for_an_open_one_refuted() {
  %z = call half @llvm.copysign(half 0.0, half undef)
  %a = fneg nsz half %z
  %f = freeze half %a
  ret half %f
}

define half @tgt_frozen_zero_sign_for_an_open_one_refuted() {
  %z = call half @llvm.copysign(half 0.0, half undef)
  ret half %z
}

define i16 @src_frozen_NaN_read_twice_proved(half %x) {
  ret i16 0
}

define i16 @tgt_frozen_NaN_read_twice_proved(half %x) {
  %a = fadd half %x, 0.0
  %f = freeze half %a
  %b = bitcast half %f to i16
  %r = xor i16 %b, %b
  ret i16 %r
}

define i16 @src_frozen_NaN_beside_an_open_one_proved(half %x) {
  ret i16 0
}

define i16 @tgt_frozen_NaN_beside_an_open_one_proved(half %x) {
  %a = fadd half %x, 0.0
  %f = freeze half %a
  %v = insertelement <2 x half> zeroinitializer, half %f, i32 0
  %w = insertelement <2 x half> %v, half %a, i32 1
  %p = extractelement <2 x half> %w, i32 0
  %q = extractelement <2 x half> %w, i32 0
  %b = bitcast half %p to i16
  %c = bitcast half %q to i16
  %r = xor i16 %b, %c
  ret i16 %r
}

define half @src_frozen_NaN_kept_proved(half %x, half %y) {
  %a = fadd half %x, %y
  %f = freeze half %a
  %r = fmul half %f, %f
  ret half %r
}

define half @tgt_frozen_NaN_kept_proved(half %x, half %y) {
  %a = fadd half %y, %x
  %f = freeze half %a
  %r = fmul half %f, %f
  ret half %r
}

define half @src_freeze_moved_before_a_NaN_proved(half %x) {
  %a = fadd half %x, 1.0
  %f = freeze half %a
  ret half %f
}

define half @tgt_freeze_moved_before_a_NaN_proved(half %x) {
  %f = freeze half %x
  %a = fadd half %f, 1.0
  ret half %a
}

define i8 @src_annotation_proved(i8 %x) {
  %r = call i8 @llvm.annotation(i8 %x, ptr null, ptr null, i32 0)
  ret i8 %r
}

define i8 @tgt_annotation_proved(i8 %x) {
  ret i8 %x
}

define void @src_new_pure_call_refuted() {
  ret void
}

define void @tgt_new_pure_call_refuted() {
  %a = call i8 @pure(i8 1)
  ret void
}

define void @src_new_speculatable_call_proved() {
  ret void
}

define void @tgt_new_speculatable_call_proved() {
  %a = call i8 @total(i8 1)
  ret void
}

define void @src_hoisted_pure_call_refuted(i1 %c) {
  br i1 %c, label %a, label %b
a:
  %v = call i8 @pure(i8 1)
  ret void
b:
  ret void
}

define void @tgt_hoisted_pure_call_refuted(i1 %c) {
  %v = call i8 @pure(i8 1)
  ret void
}

define i8 @src_returned_argument_proved(i8 %x) {
  %a = call i8 @same(i8 %x)
  ret i8 %a
}

define i8 @tgt_returned_argument_proved(i8 %x) {
  %a = call i8 @same(i8 %x)
  ret i8 %x
}

define i8 @src_result_of_a_returned_argument_proved(i8 %x) {
  %a = call i8 @same(i8 %x)
  ret i8 %x
}

define i8 @tgt_result_of_a_returned_argument_proved(i8 %x) {
  %a = call i8 @same(i8 %x)
  ret i8 %a
}

define void @src_narrower_memory_attribute_on_the_caller_unproved() memory(readwrite) {
  call void @f()
  ret void
}

define void @tgt_narrower_memory_attribute_on_the_caller_unproved() memory(read) {
  call void @f()
  ret void
}

define i8 @src_returned_kept_proved(i8 %x) {
  ret i8 %x
}

define i8 @tgt_returned_kept_proved(i8 returned %x) {
  ret i8 %x
}

define i8 @src_more_undef_under_returned_refuted(i8 returned %x) {
  %y = add i8 %x, 0
  ret i8 %y
}

define i8 @tgt_more_undef_under_returned_refuted(i8 %x) {
  %a = add i8 %x, %x
  %b = sub i8 %a, %x
  ret i8 %b
}

define i8 @src_equal_value_under_returned_proved(i8 returned %x) {
  %y = add i8 %x, 0
  ret i8 %y
}

define i8 @tgt_equal_value_under_returned_proved(i8 returned %x) {
  %y = or i8 %x, 0
  ret i8 %y
}

define i8 @src_other_value_under_returned_proved(i8 noundef returned %x) {
  %y = add i8 %x, 1
  ret i8 %y
}

define i8 @tgt_other_value_under_returned_proved(i8 noundef returned %x) {
  unreachable
}

define void @src_convergent_call_kept_proved(i1 %c) {
  br i1 %c, label %a, label %b
a:
  call void @together()
  ret void
b:
  ret void
}

define void @tgt_convergent_call_kept_proved(i1 %c) {
  br i1 %c, label %a, label %b
a:
  call void @together()
  ret void
b:
  ret void
}

define void @src_unknown_bundle_unproved(ptr %p, i64 %n) {
  ret void
}

define void @tgt_unknown_bundle_unproved(ptr %p, i64 %n) {
  call void @llvm.assume(i1 true) [ "dereferenceable"(ptr %p, i64 %n) ]
  ret void
}

define i16 @src_NaN_read_twice_refuted(half %x) {
  %a = fadd half %x, 1.0
  %b = bitcast half %a to i16
  %r = xor i16 %b, %b
  ret i16 %r
}

define i16 @tgt_NaN_read_twice_refuted(half %x) {
  %c = fcmp uno half %x, 0.0
  %r = select i1 %c, i16 -32768, i16 0
  ret i16 %r
}

define i8 @src_repeated_pure_call_of_poison_unproved() {
  %a = call noundef i8 @pure(i8 poison)
  ret i8 0
}

define i8 @tgt_repeated_pure_call_of_poison_unproved() {
  %a = call i8 @pure(i8 poison)
  %b = call i8 @pure(i8 poison)
  %r = sub i8 %a, %b
  ret i8 %r
}

define i8 @src_choice_about_an_undef_that_is_not_selected_refuted(half noundef %y, i1 noundef %k) {
  %z = select i1 %k, half undef, half %y
  %r = call i8 @llvm.lround(half %z)
  ret i8 %r
}

define i8 @tgt_choice_about_an_undef_that_is_not_selected_refuted(half noundef %y, i1 noundef %k) {
  %n = fcmp uno half %y, 0.0
  %v = call i8 @llvm.lround(half %y)
  %r = select i1 %n, i8 undef, i8 %v
  ret i8 %r
}

define half @src_NaN_that_no_licence_can_mend_refuted(half nofpclass(nan inf) %x) {
  %a = fmul reassoc half %x, 0.5
  %r = fmul reassoc half %a, 0xH7E00
  ret half %r
}

define half @tgt_NaN_that_no_licence_can_mend_refuted(half nofpclass(nan inf) %x) {
  ret half 1.0
}

define void @src_other_extension_of_an_argument_unsupported(i8 zeroext %x) {
  ret void
}

define void @tgt_other_extension_of_an_argument_unsupported(i8 signext %x) {
  ret void
}

define i8 @src_unused_second_pure_call_unknown(i8 %x) {
  %a = call i8 @pure(i8 %x)
  ret i8 %a
}

define i8 @tgt_unused_second_pure_call_unknown(i8 %x) {
  %a = call i8 @pure(i8 %x)
  %b = call i8 @pure(i8 %x)
  ret i8 %a
}

define i8 @src_new_returned_refuted(i8 %x) {
  ret i8 1
}

define i8 @tgt_new_returned_refuted(i8 returned %x) {
  ret i8 1
}

define void @src_new_noundef_refuted(i8 %x) {
  ret void
}

define void @tgt_new_noundef_refuted(i8 noundef %x) {
  ret void
}

define i1 @src_in_range_proved(i8 range(i8 -2, 3) %x) {
  %r = icmp slt i8 %x, 3
  ret i1 %r
}

define i1 @tgt_in_range_proved(i8 range(i8 -2, 3) %x) {
  ret i1 true
}

define i1 @src_at_the_top_of_a_range_refuted(i8 range(i8 -2, 3) %x) {
  %r = icmp slt i8 %x, 2
  ret i1 %r
}

define i1 @tgt_at_the_top_of_a_range_refuted(i8 range(i8 -2, 3) %x) {
  ret i1 true
}

define i1 @src_at_the_bottom_of_a_range_refuted(i8 range(i8 -2, 3) %x) {
  %r = icmp sgt i8 %x, -2
  ret i1 %r
}

define i1 @tgt_at_the_bottom_of_a_range_refuted(i8 range(i8 -2, 3) %x) {
  ret i1 true
}

define i1 @src_excluded_class_proved(half nofpclass(nan) %x) {
  %r = fcmp ord half %x, 0.0
  ret i1 %r
}

define i1 @tgt_excluded_class_proved(half nofpclass(nan) %x) {
  ret i1 true
}

define i1 @src_other_class_refuted(half nofpclass(qnan) %x) {
  %r = fcmp ord half %x, 0.0
  ret i1 %r
}

define i1 @tgt_other_class_refuted(half nofpclass(qnan) %x) {
  ret i1 true
}
