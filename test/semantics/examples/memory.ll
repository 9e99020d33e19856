@constant = constant [2 x i8] [i8 1, i8 2]
@variable = global i8 1
declare void @f()
declare void @take(ptr)
declare ptr @memrchr(ptr, i32, i64)
declare ptr @give(ptr)
declare void @record({ ptr })
declare i8 @copies(ptr byval(i8)) memory(none) willreturn nounwind
declare void @reads(ptr) memory(read) willreturn nounwind
declare void @arguments(ptr) memory(argmem: readwrite)
declare ptr @malloc(i64)
declare ptr @calloc(i64, i64)
declare void @free(ptr)

define i8 @src_forwarded_store_proved(ptr %p, i8 %x) {
  store i8 %x, ptr %p, align 1
  %r = load i8, ptr %p
  ret i8 %r
}

define i8 @tgt_forwarded_store_proved(ptr %p, i8 %x) {
  store i8 %x, ptr %p, align 1
  ret i8 %x
}

define i8 @src_forwarded_past_an_alias_refuted(ptr %p, ptr %q) {
  store i8 1, ptr %p, align 1
  store i8 2, ptr %q, align 1
  %r = load i8, ptr %p
  ret i8 %r
}

define i8 @tgt_forwarded_past_an_alias_refuted(ptr %p, ptr %q) {
  store i8 1, ptr %p, align 1
  store i8 2, ptr %q, align 1
  ret i8 1
}

define i8 @src_forwarded_past_noalias_proved(ptr noalias %p, ptr %q) {
  store i8 1, ptr %p, align 1
  store i8 2, ptr %q, align 1
  %r = load i8, ptr %p
  ret i8 %r
}

define i8 @tgt_forwarded_past_noalias_proved(ptr noalias %p, ptr %q) {
  store i8 1, ptr %p, align 1
  store i8 2, ptr %q, align 1
  ret i8 1
}

define void @src_new_noalias_unproved(ptr %p, ptr %q) {
  store i8 1, ptr %p, align 1
  store i8 2, ptr %q, align 1
  ret void
}

define void @tgt_new_noalias_unproved(ptr noalias %p, ptr %q) {
  store i8 1, ptr %p, align 1
  store i8 2, ptr %q, align 1
  ret void
}

define void @src_dropped_store_refuted(ptr %p) {
  store i8 1, ptr %p, align 1
  ret void
}

define void @tgt_dropped_store_refuted(ptr %p) {
  ret void
}

define void @src_new_store_of_what_was_there_refuted(ptr %p) {
  %v = load i8, ptr %p
  ret void
}

define void @tgt_new_store_of_what_was_there_refuted(ptr %p) {
  %v = load i8, ptr %p
  store i8 %v, ptr %p, align 1
  ret void
}

define void @src_new_load_refuted(ptr noundef %p) {
  ret void
}

define void @tgt_new_load_refuted(ptr noundef %p) {
  %v = load i8, ptr %p
  ret void
}

define void @src_load_of_what_is_dereferenceable_proved(ptr dereferenceable(2) %p) {
  ret void
}

define void @tgt_load_of_what_is_dereferenceable_proved(ptr dereferenceable(2) %p) {
  %v = load i16, ptr %p, align 1
  ret void
}

define void @src_load_past_what_is_dereferenceable_refuted(ptr dereferenceable(1) %p) {
  ret void
}

define void @tgt_load_past_what_is_dereferenceable_refuted(ptr dereferenceable(1) %p) {
  %v = load i16, ptr %p, align 1
  ret void
}

define void @src_load_of_what_may_be_null_refuted(ptr dereferenceable_or_null(1) %p) {
  ret void
}

define void @tgt_load_of_what_may_be_null_refuted(ptr dereferenceable_or_null(1) %p) {
  %v = load i8, ptr %p
  ret void
}

define void @src_raised_alignment_refuted(ptr %p) {
  %v = load i16, ptr %p, align 1
  ret void
}

define void @tgt_raised_alignment_refuted(ptr %p) {
  %v = load i16, ptr %p, align 2
  ret void
}

define ptr @src_new_nonnull_refuted(ptr %p) {
  ret ptr %p
}

define ptr @tgt_new_nonnull_refuted(ptr nonnull %p) {
  ret ptr %p
}

define void @src_new_readonly_refuted(ptr %p) {
  store i8 1, ptr %p, align 1
  ret void
}

define void @tgt_new_readonly_refuted(ptr readonly %p) {
  store i8 1, ptr %p, align 1
  ret void
}

define ptr @src_new_captures_unproved(ptr %p) {
  ret ptr %p
}

define ptr @tgt_new_captures_unproved(ptr captures(none) %p) {
  ret ptr %p
}

define void @src_new_memory_attribute_refuted(ptr %p) {
  store i8 1, ptr %p, align 1
  ret void
}

define void @tgt_new_memory_attribute_refuted(ptr %p) memory(read) {
  store i8 1, ptr %p, align 1
  ret void
}

define void @src_low_byte_first_proved(ptr %p) {
  store i16 513, ptr %p, align 1
  ret void
}

define void @tgt_low_byte_first_proved(ptr %p) {
  store i8 1, ptr %p, align 1
  %q = getelementptr i8, ptr %p, i64 1
  store i8 2, ptr %q, align 1
  ret void
}

define i8 @src_struct_padding_refuted(ptr %p) {
  store { i8, i16 } { i8 1, i16 2 }, ptr %p
  %q = getelementptr i8, ptr %p, i64 2
  %r = load i8, ptr %q
  ret i8 %r
}

define i8 @tgt_struct_padding_refuted(ptr %p) {
  store { i8, i16 } { i8 1, i16 2 }, ptr %p
  ret i8 0
}

define ptr @src_new_inbounds_refuted(ptr %p) {
  %q = getelementptr nusw nuw i8, ptr %p, i64 1
  ret ptr %q
}

define ptr @tgt_new_inbounds_refuted(ptr %p) {
  %q = getelementptr inbounds i8, ptr %p, i64 1
  ret ptr %q
}

define ptr @src_inbounds_has_nusw_proved(ptr %p, i64 %i) {
  %q = getelementptr inbounds i8, ptr %p, i64 %i
  ret ptr %q
}

define ptr @tgt_inbounds_has_nusw_proved(ptr %p, i64 %i) {
  %q = getelementptr nusw i8, ptr %p, i64 %i
  ret ptr %q
}

define ptr @src_inbounds_lacks_nuw_refuted(ptr %p, i64 %i) {
  %q = getelementptr inbounds i8, ptr %p, i64 %i
  ret ptr %q
}

define ptr @tgt_inbounds_lacks_nuw_refuted(ptr %p, i64 %i) {
  %q = getelementptr nuw i8, ptr %p, i64 %i
  ret ptr %q
}

define i64 @src_address_of_an_offset_proved(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 3
  %r = ptrtoaddr ptr %q to i64
  ret i64 %r
}

define i64 @tgt_address_of_an_offset_proved(ptr %p) {
  %a = ptrtoaddr ptr %p to i64
  %r = add i64 %a, 3
  ret i64 %r
}

define i64 @src_integer_through_a_pointer_proved(i64 %x) {
  %p = inttoptr i64 %x to ptr
  %r = ptrtoint ptr %p to i64
  ret i64 %r
}

define i64 @tgt_integer_through_a_pointer_proved(i64 %x) {
  ret i64 %x
}

define ptr @src_pointer_through_an_integer_unproved(ptr %p) {
  ret ptr %p
}

define ptr @tgt_pointer_through_an_integer_unproved(ptr %p) {
  %x = ptrtoint ptr %p to i64
  %r = inttoptr i64 %x to ptr
  ret ptr %r
}

define ptr @src_equal_addresses_refuted(ptr %p, ptr %q) {
  %c = icmp eq ptr %p, %q
  %r = select i1 %c, ptr %p, ptr %q
  ret ptr %r
}

define ptr @tgt_equal_addresses_refuted(ptr %p, ptr %q) {
  ret ptr %q
}

define ptr addrspace(1) @src_null_in_another_space_unproved() {
  %r = addrspacecast ptr null to ptr addrspace(1)
  ret ptr addrspace(1) %r
}

define ptr addrspace(1) @tgt_null_in_another_space_unproved() {
  ret ptr addrspace(1) null
}

define ptr @src_invariant_groups_proved(ptr %p) {
  %q = call ptr @llvm.launder.invariant.group(ptr %p)
  %r = call ptr @llvm.strip.invariant.group(ptr %q)
  ret ptr %r
}

define ptr @tgt_invariant_groups_proved(ptr %p) {
  ret ptr %p
}

define ptr @src_full_mask_proved(ptr %p) {
  %r = call ptr @llvm.ptrmask(ptr %p, i64 -1)
  ret ptr %r
}

define ptr @tgt_full_mask_proved(ptr %p) {
  ret ptr %p
}

define ptr @src_dropped_mask_refuted(ptr %p) {
  %r = call ptr @llvm.ptrmask(ptr %p, i64 -2)
  ret ptr %r
}

define ptr @tgt_dropped_mask_refuted(ptr %p) {
  ret ptr %p
}

define i8 @src_fresh_alloca_proved() {
  %a = alloca i8
  %r = load i8, ptr %a
  ret i8 %r
}

define i8 @tgt_fresh_alloca_proved() {
  ret i8 undef
}

define i8 @src_fresh_alloca_is_no_poison_refuted() {
  %a = alloca i8
  %r = load i8, ptr %a
  ret i8 %r
}

define i8 @tgt_fresh_alloca_is_no_poison_refuted() {
  ret i8 poison
}

define void @src_smaller_alloca_unproved() {
  %a = alloca i16
  call void @take(ptr %a)
  ret void
}

define void @tgt_smaller_alloca_unproved() {
  %a = alloca i8, align 2
  call void @take(ptr %a)
  ret void
}

define i8 @src_hidden_alloca_proved() {
  %a = alloca i8
  store i8 1, ptr %a, align 1
  call void @f()
  %r = load i8, ptr %a
  ret i8 %r
}

define i8 @tgt_hidden_alloca_proved() {
  call void @f()
  ret i8 1
}

define i8 @src_escaped_alloca_refuted() {
  %a = alloca i8
  call void @take(ptr %a)
  store i8 1, ptr %a, align 1
  call void @f()
  %r = load i8, ptr %a
  ret i8 %r
}

define i8 @tgt_escaped_alloca_refuted() {
  %a = alloca i8
  call void @take(ptr %a)
  store i8 1, ptr %a, align 1
  call void @f()
  ret i8 1
}

define void @src_alloca_that_escapes_through_memory_refuted(ptr %p) {
  %a = alloca i8
  store ptr %a, ptr %p, align 1
  store i8 1, ptr %a, align 1
  call void @f()
  ret void
}

define void @tgt_alloca_that_escapes_through_memory_refuted(ptr %p) {
  %a = alloca i8
  store ptr %a, ptr %p, align 1
  call void @f()
  ret void
}

define void @src_store_that_a_callee_sees_refuted(ptr %p) {
  store i8 1, ptr %p, align 1
  call void @f()
  store i8 2, ptr %p, align 1
  ret void
}

define void @tgt_store_that_a_callee_sees_refuted(ptr %p) {
  call void @f()
  store i8 2, ptr %p, align 1
  ret void
}

define void @src_load_after_a_call_that_may_free_refuted(ptr %p) {
  %v = load i8, ptr %p
  call void @f()
  ret void
}

define void @tgt_load_after_a_call_that_may_free_refuted(ptr %p) {
  call void @f()
  %v = load i8, ptr %p
  ret void
}

define i8 @src_forwarded_past_a_reader_proved(ptr %p) {
  store i8 1, ptr %p, align 1
  call void @reads(ptr %p)
  %r = load i8, ptr %p
  ret i8 %r
}

define i8 @tgt_forwarded_past_a_reader_proved(ptr %p) {
  store i8 1, ptr %p, align 1
  ret i8 1
}

define i8 @src_forwarded_past_a_writer_refuted(ptr %p) {
  store i8 1, ptr %p, align 1
  call void @arguments(ptr %p)
  %r = load i8, ptr %p
  ret i8 %r
}

define i8 @tgt_forwarded_past_a_writer_refuted(ptr %p) {
  store i8 1, ptr %p, align 1
  call void @arguments(ptr %p)
  ret i8 1
}

define i16 @src_constant_global_proved() {
  %r = load i16, ptr @constant, align 1
  ret i16 %r
}

define i16 @tgt_constant_global_proved() {
  ret i16 513
}

define void @src_store_to_a_constant_refuted() {
  ret void
}

define void @tgt_store_to_a_constant_refuted() {
  store i8 1, ptr @constant, align 1
  ret void
}

define i8 @src_variable_global_refuted() {
  %r = load i8, ptr @variable
  ret i8 %r
}

define i8 @tgt_variable_global_refuted() {
  ret i8 1
}

define void @src_memset_proved(ptr %p) {
  call void @llvm.memset(ptr %p, i8 1, i64 2, i1 false)
  ret void
}

define void @tgt_memset_proved(ptr %p) {
  store i16 257, ptr %p, align 1
  ret void
}

define void @src_shorter_memset_refuted(ptr %p) {
  call void @llvm.memset.inline(ptr %p, i8 1, i64 3, i1 false)
  ret void
}

define void @tgt_shorter_memset_refuted(ptr %p) {
  store i16 257, ptr %p, align 1
  ret void
}

define void @src_memset_of_fewer_bytes_refuted(ptr %p, i64 %n) {
  call void @llvm.memset(ptr %p, i8 1, i64 %n, i1 false)
  ret void
}

define void @tgt_memset_of_fewer_bytes_refuted(ptr %p, i64 %n) {
  %m = lshr i64 %n, 1
  call void @llvm.memset(ptr %p, i8 1, i64 %m, i1 false)
  ret void
}

define void @src_memset_of_a_frozen_byte_for_two_bytes_refuted(ptr %p) {
  %v = freeze i8 poison
  call void @llvm.memset(ptr %p, i8 %v, i64 100, i1 false)
  ret void
}

define void @tgt_memset_of_a_frozen_byte_for_two_bytes_refuted(ptr %p) {
  %a = alloca [100 x i8]
  call void @llvm.memset(ptr %a, i8 1, i64 100, i1 false)
  store i8 2, ptr %a, align 1
  call void @llvm.memcpy(ptr %p, ptr %a, i64 100, i1 false)
  ret void
}

define void @src_memset_of_a_frozen_byte_for_a_copy_unproved(ptr %p, ptr dereferenceable(100) %q) {
  %v = freeze i8 poison
  call void @llvm.memset(ptr %p, i8 %v, i64 100, i1 false)
  ret void
}

define void @tgt_memset_of_a_frozen_byte_for_a_copy_unproved(ptr %p, ptr dereferenceable(100) %q) {
  %w = load <100 x i8>, ptr %q, align 1
  %f = freeze <100 x i8> %w
  store <100 x i8> %f, ptr %p, align 1
  ret void
}

define void @src_memset_of_a_frozen_byte_kept_proved(ptr %p, i8 %x, i64 %n) {
  %v = freeze i8 %x
  call void @llvm.memset(ptr %p, i8 %v, i64 %n, i1 false)
  ret void
}

define void @tgt_memset_of_a_frozen_byte_kept_proved(ptr %p, i8 %x, i64 %n) {
  %v = freeze i8 %x
  call void @llvm.memset(ptr %p, i8 %v, i64 %n, i1 false)
  ret void
}

define void @src_store_behind_an_undef_pointer_refuted() {
  %a = alloca i8
  %b = alloca i8
  store i8 1, ptr %b, align 1
  %p = select i1 undef, ptr %a, ptr %b
  call void @take(ptr %p)
  ret void
}

define void @tgt_store_behind_an_undef_pointer_refuted() {
  %a = alloca i8
  %b = alloca i8
  %p = select i1 undef, ptr %a, ptr %b
  call void @take(ptr %p)
  ret void
}

define i8 @src_load_behind_an_undef_pointer_refuted() {
  %a = alloca i8
  %b = alloca i8
  store i8 1, ptr %b, align 1
  %p = select i1 undef, ptr %a, ptr %b
  call void @take(ptr %p)
  %r = load i8, ptr %b
  ret i8 %r
}

define i8 @tgt_load_behind_an_undef_pointer_refuted() {
  %a = alloca i8
  %b = alloca i8
  store i8 1, ptr %b, align 1
  %p = select i1 undef, ptr %a, ptr %b
  call void @take(ptr %p)
  ret i8 1
}

define i8 @src_undef_pointer_kept_proved() {
  %a = alloca i8
  %b = alloca i8
  store i8 1, ptr %b, align 1
  %p = select i1 undef, ptr %a, ptr %b
  call void @take(ptr %p)
  %r = load i8, ptr %b
  ret i8 %r
}

define i8 @tgt_undef_pointer_kept_proved() {
  %a = alloca i8
  %b = alloca i8
  store i8 1, ptr %b, align 1
  %p = select i1 undef, ptr %a, ptr %b
  call void @take(ptr %p)
  %r = load i8, ptr %b
  ret i8 %r
}

define i8 @src_memcpy_from_an_offset_proved(ptr %p) {
  %a = alloca i16
  store i16 513, ptr %a, align 1
  call void @llvm.memcpy(ptr %p, ptr %a, i64 2, i1 false)
  %q = getelementptr i8, ptr %p, i64 1
  %r = load i8, ptr %q
  ret i8 %r
}

define i8 @tgt_memcpy_from_an_offset_proved(ptr %p) {
  store i16 513, ptr %p, align 1
  ret i8 2
}

define i8 @src_memset_from_an_offset_refuted(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 2
  call void @llvm.memset(ptr %q, i8 1, i64 2, i1 false)
  %r = load i8, ptr %p
  ret i8 %r
}

define i8 @tgt_memset_from_an_offset_refuted(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 2
  call void @llvm.memset(ptr %q, i8 1, i64 2, i1 false)
  ret i8 1
}

define void @src_integer_with_its_top_bit_set_as_a_pointer_unproved(i64 noundef %x) {
  %y = or i64 %x, -9223372036854775808
  %p = inttoptr i64 %y to ptr
  store i8 1, ptr %p, align 1
  ret void
}

define void @tgt_integer_with_its_top_bit_set_as_a_pointer_unproved(i64 noundef %x) {
  ret void
}

define void @src_new_readonly_on_a_noalias_parameter_refuted(ptr noalias %p) {
  store i8 1, ptr %p, align 1
  ret void
}

define void @tgt_new_readonly_on_a_noalias_parameter_refuted(ptr noalias readonly %p) {
  store i8 1, ptr %p, align 1
  ret void
}

define void @src_new_nofree_on_a_function_that_frees_unproved(ptr %p) {
  call void @free(ptr %p)
  ret void
}

define void @tgt_new_nofree_on_a_function_that_frees_unproved(ptr %p) nofree {
  call void @free(ptr %p)
  ret void
}

define i8 @src_free_of_null_under_nofree_refuted() nofree {
  call void @free(ptr null)
  ret i8 0
}

define i8 @tgt_free_of_null_under_nofree_refuted() nofree {
  call void @free(ptr null)
  ret i8 1
}

define i8 @src_free_of_its_own_memory_under_nofree_refuted() nofree {
  %p = call ptr @malloc(i64 1)
  call void @free(ptr %p)
  ret i8 0
}

define i8 @tgt_free_of_its_own_memory_under_nofree_refuted() nofree {
  ret i8 1
}

define i8 @src_pure_call_of_a_copy_that_changed_refuted(ptr %p) {
  store i8 1, ptr %p, align 1
  %a = call i8 @copies(ptr byval(i8) %p)
  store i8 2, ptr %p, align 1
  %b = call i8 @copies(ptr byval(i8) %p)
  ret i8 %b
}

define i8 @tgt_pure_call_of_a_copy_that_changed_refuted(ptr %p) {
  store i8 1, ptr %p, align 1
  %a = call i8 @copies(ptr byval(i8) %p)
  store i8 2, ptr %p, align 1
  ret i8 %a
}

define void @src_pointer_in_a_struct_refuted() {
  %a = alloca i8
  store i8 1, ptr %a, align 1
  %s = insertvalue { ptr } poison, ptr %a, 0
  call void @record({ ptr } %s)
  ret void
}

define void @tgt_pointer_in_a_struct_refuted() {
  %a = alloca i8
  %s = insertvalue { ptr } poison, ptr %a, 0
  call void @record({ ptr } %s)
  ret void
}

define void @src_raw_bits_as_a_long_double_unsupported(ptr %p) {
  %v = load x86_fp80, ptr %p
  ret void
}

define void @tgt_raw_bits_as_a_long_double_unsupported(ptr %p) {
  %v = load x86_fp80, ptr %p
  ret void
}

define i16 @src_copy_of_an_undef_byte_refuted(i8 %x) {
  %v = zext i8 %x to i16
  %r = mul i16 %v, 257
  ret i16 %r
}

define i16 @tgt_copy_of_an_undef_byte_refuted(i8 %x) {
  %a = alloca i16
  store i8 %x, ptr %a, align 1
  %q = getelementptr i8, ptr %a, i64 1
  call void @llvm.memcpy(ptr %q, ptr %a, i64 1, i1 false)
  %r = load i16, ptr %a
  ret i16 %r
}

define i16 @src_copy_of_an_undef_word_proved(i16 %x) {
  ret i16 %x
}

define i16 @tgt_copy_of_an_undef_word_proved(i16 %x) {
  %a = alloca i16
  %b = alloca i16
  store i16 %x, ptr %a, align 1
  call void @llvm.memcpy(ptr %b, ptr %a, i64 2, i1 false)
  %r = load i16, ptr %b
  ret i16 %r
}

define i8 @src_callee_that_hands_its_argument_back_refuted() {
  %a = alloca i8
  %p = call ptr @give(ptr %a)
  store i8 1, ptr %a, align 1
  store i8 2, ptr %p, align 1
  %r = load i8, ptr %a
  ret i8 %r
}

define i8 @tgt_callee_that_hands_its_argument_back_refuted() {
  %a = alloca i8
  %p = call ptr @give(ptr %a)
  store i8 1, ptr %a, align 1
  store i8 2, ptr %p, align 1
  %r = load i8, ptr %a
  ret i8 1
}

define i8 @src_callee_that_hands_an_earlier_argument_back_refuted() {
  %a = alloca i8
  call void @take(ptr %a)
  %p = call ptr @give(ptr null)
  store i8 1, ptr %a, align 1
  store i8 2, ptr %p, align 1
  %r = load i8, ptr %a
  ret i8 %r
}

define i8 @tgt_callee_that_hands_an_earlier_argument_back_refuted() {
  %a = alloca i8
  call void @take(ptr %a)
  %p = call ptr @give(ptr null)
  store i8 1, ptr %a, align 1
  store i8 2, ptr %p, align 1
  %r = load i8, ptr %a
  ret i8 1
}

define void @src_store_through_what_a_readonly_parameter_holds_refuted(ptr readonly %p) {
  %q = load ptr, ptr %p
  store i8 1, ptr %q, align 1
  ret void
}

define void @tgt_store_through_what_a_readonly_parameter_holds_refuted(ptr readonly %p) {
  ret void
}

define ptr @src_last_byte_that_is_found_refuted() {
  %r = call ptr @memrchr(ptr @constant, i32 2, i64 2)
  ret ptr %r
}

define ptr @tgt_last_byte_that_is_found_refuted() {
  ret ptr null
}

define void @src_search_for_poison_unproved() {
  %r = call ptr @memrchr(ptr @constant, i32 2, i64 2)
  ret void
}

define void @tgt_search_for_poison_unproved() {
  %r = call ptr @memrchr(ptr @constant, i32 poison, i64 2)
  ret void
}

define i1 @src_two_objects_at_one_address_unknown(ptr %p, ptr %q) {
  store i8 1, ptr %p, align 1
  store i8 2, ptr %q, align 1
  %v = load i8, ptr %p
  call void @f()
  %c = icmp eq ptr %p, %q
  %d = icmp eq i8 %v, 1
  %r = and i1 %c, %d
  ret i1 %r
}

define i1 @tgt_two_objects_at_one_address_unknown(ptr %p, ptr %q) {
  store i8 1, ptr %p, align 1
  store i8 2, ptr %q, align 1
  %v = load i8, ptr %p
  call void @f()
  %c = icmp eq ptr %p, %q
  %d = icmp eq i8 %v, 1
  %r = and i1 %c, %d
  ret i1 false
}

define i8 @src_difference_beside_a_call_that_could_move_refuted(ptr %p) {
  call void @arguments(ptr %p) willreturn
  ret i8 1
}

define i8 @tgt_difference_beside_a_call_that_could_move_refuted(ptr %p) {
  call void @arguments(ptr %p) willreturn
  ret i8 2
}

define void @src_memcpy_to_memmove_proved(ptr %p, ptr %q) {
  call void @llvm.memcpy.inline(ptr %p, ptr %q, i64 2, i1 false)
  ret void
}

define void @tgt_memcpy_to_memmove_proved(ptr %p, ptr %q) {
  call void @llvm.memmove(ptr %p, ptr %q, i64 2, i1 false)
  ret void
}

define void @src_memmove_to_memcpy_refuted(ptr %p, ptr %q) {
  call void @llvm.memmove(ptr %p, ptr %q, i64 2, i1 false)
  ret void
}

define void @tgt_memmove_to_memcpy_refuted(ptr %p, ptr %q) {
  call void @llvm.memcpy(ptr %p, ptr %q, i64 2, i1 false)
  ret void
}

define i8 @src_load_after_the_lifetime_proved() {
  %a = alloca i8
  call void @llvm.lifetime.start(ptr %a)
  store i8 1, ptr %a, align 1
  call void @llvm.lifetime.end(ptr %a)
  %r = load i8, ptr %a
  ret i8 %r
}

define i8 @tgt_load_after_the_lifetime_proved() {
  ret i8 7
}

define i8 @src_load_within_the_lifetime_refuted() {
  %a = alloca i8
  call void @llvm.lifetime.start(ptr %a)
  store i8 1, ptr %a, align 1
  %r = load i8, ptr %a
  call void @llvm.lifetime.end(ptr %a)
  ret i8 %r
}

define i8 @tgt_load_within_the_lifetime_refuted() {
  ret i8 7
}

define void @src_store_after_the_lifetime_refuted() {
  ret void
}

define void @tgt_store_after_the_lifetime_refuted() {
  %a = alloca i8
  call void @llvm.lifetime.start(ptr %a)
  call void @llvm.lifetime.end(ptr %a)
  store i8 1, ptr %a, align 1
  ret void
}

define void @src_new_free_unproved(ptr %p) {
  ret void
}

define void @tgt_new_free_unproved(ptr %p) {
  call void @free(ptr %p)
  ret void
}

define ptr @src_calloc_to_malloc_unproved() {
  %p = call ptr @calloc(i64 1, i64 1)
  ret ptr %p
}

define ptr @tgt_calloc_to_malloc_unproved() {
  %p = call ptr @malloc(i64 1)
  ret ptr %p
}

define <2 x i8> @src_masked_load_of_one_lane_proved(ptr %p, <2 x i8> %v) {
  %r = call <2 x i8> @llvm.masked.load(ptr %p, <2 x i1> <i1 true, i1 false>, <2 x i8> %v)
  ret <2 x i8> %r
}

define <2 x i8> @tgt_masked_load_of_one_lane_proved(ptr %p, <2 x i8> %v) {
  %x = load i8, ptr %p
  %r = insertelement <2 x i8> %v, i8 %x, i32 0
  ret <2 x i8> %r
}

define <2 x i8> @src_unmasked_load_refuted(ptr %p, <2 x i1> noundef %m) {
  %r = call <2 x i8> @llvm.masked.load(ptr %p, <2 x i1> %m, <2 x i8> poison)
  ret <2 x i8> %r
}

define <2 x i8> @tgt_unmasked_load_refuted(ptr %p, <2 x i1> noundef %m) {
  %r = load <2 x i8>, ptr %p, align 1
  ret <2 x i8> %r
}

define void @src_masked_store_of_one_lane_proved(ptr %p) {
  call void @llvm.masked.store(<2 x i8> <i8 1, i8 2>, ptr %p, <2 x i1> <i1 false, i1 true>)
  ret void
}

define void @tgt_masked_store_of_one_lane_proved(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 1
  store i8 2, ptr %q, align 1
  ret void
}

define void @src_unmasked_store_refuted(ptr %p) {
  call void @llvm.masked.store(<2 x i8> <i8 1, i8 2>, ptr %p, <2 x i1> <i1 false, i1 true>)
  ret void
}

define void @tgt_unmasked_store_refuted(ptr %p) {
  store <2 x i8> <i8 1, i8 2>, ptr %p, align 1
  ret void
}

define i8 @src_gather_of_one_lane_proved(<2 x ptr> %v) {
  %g = call <2 x i8> @llvm.masked.gather(<2 x ptr> %v, <2 x i1> <i1 false, i1 true>, <2 x i8> poison)
  %r = extractelement <2 x i8> %g, i32 1
  ret i8 %r
}

define i8 @tgt_gather_of_one_lane_proved(<2 x ptr> %v) {
  %p = extractelement <2 x ptr> %v, i32 1
  %r = load i8, ptr %p
  ret i8 %r
}

define void @src_scatter_in_the_other_order_refuted(<2 x ptr> %v) {
  call void @llvm.masked.scatter(<2 x i8> <i8 1, i8 2>, <2 x ptr> %v, <2 x i1> splat (i1 true))
  ret void
}

define void @tgt_scatter_in_the_other_order_refuted(<2 x ptr> %v) {
  %p = extractelement <2 x ptr> %v, i32 0
  %q = extractelement <2 x ptr> %v, i32 1
  store i8 2, ptr %q, align 1
  store i8 1, ptr %p, align 1
  ret void
}

define i32 @src_size_that_is_left_proved() {
  %a = alloca [8 x i8]
  %p = getelementptr i8, ptr %a, i64 3
  %r = call i32 @llvm.objectsize(ptr %p, i1 1, i1 0, i1 0)
  ret i32 %r
}

define i32 @tgt_size_that_is_left_proved() {
  ret i32 5
}

define i32 @src_lower_bound_too_high_refuted() {
  %a = alloca [8 x i8]
  %p = getelementptr i8, ptr %a, i64 3
  %r = call i32 @llvm.objectsize(ptr %p, i1 1, i1 0, i1 0)
  ret i32 %r
}

define i32 @tgt_lower_bound_too_high_refuted() {
  ret i32 6
}

define i32 @src_upper_bound_too_low_refuted() {
  %a = alloca [8 x i8]
  %p = getelementptr i8, ptr %a, i64 3
  %r = call i32 @llvm.objectsize(ptr %p, i1 0, i1 0, i1 0)
  ret i32 %r
}

define i32 @tgt_upper_bound_too_low_refuted() {
  ret i32 4
}

define i32 @src_size_that_is_unknown_proved() {
  %a = alloca [8 x i8]
  %p = getelementptr i8, ptr %a, i64 3
  %r = call i32 @llvm.objectsize(ptr %p, i1 0, i1 0, i1 0)
  ret i32 %r
}

define i32 @tgt_size_that_is_unknown_proved() {
  ret i32 -1
}

define i32 @src_size_of_null_refuted() {
  %r = call i32 @llvm.objectsize(ptr null, i1 0, i1 0, i1 0)
  ret i32 %r
}

define i32 @tgt_size_of_null_refuted() {
  ret i32 -1
}

define i32 @src_unknown_size_of_null_proved() {
  %r = call i32 @llvm.objectsize(ptr null, i1 0, i1 1, i1 0)
  ret i32 %r
}

define i32 @tgt_unknown_size_of_null_proved() {
  ret i32 -1
}
