; Bounds, alignment, lifetimes and provenance. interpreter_test.cpp runs these.

@words = global [2 x i32] [i32 1, i32 2]
@fixed = constant i32 7
@flag = global i1 true
@table = constant i32 trunc (i64 sub (i64 ptrtoint (ptr @fixed to i64), i64 ptrtoint (ptr @table to i64)) to i32)
@huge = global [4000000000 x i8] zeroinitializer

declare ptr @malloc(i64)
declare void @free(ptr)

define ptr @leak() {
  %slot = alloca i32
  ret ptr %slot
}

define i32 @uninitialised() { ; gives an unspecified value: the result depends on undef
  %p = alloca i32
  %r = load i32, ptr %p
  ret i32 %r
}

define i8 @partly_written() { ; gives 9
  %p = alloca i32
  store i8 9, ptr %p
  %w = load i32, ptr %p
  %r = trunc i32 %w to i8
  ret i8 %r
}

define i8 @one_poison_byte() { ; gives poison
  %p = alloca i16
  store i16 1, ptr %p
  store i8 poison, ptr %p
  %w = load i16, ptr %p
  %h = lshr i16 %w, 8
  %r = trunc i16 %h to i8
  ret i8 %r
}

define i1 @boolean() { ; gives -1
  %r = load i1, ptr @flag
  ret i1 %r
}

define i8 @bits_above_a_boolean() { ; gives an unspecified value: the result depends on the compiler's choice
  %r = load i8, ptr @flag
  ret i8 %r
}

define i32 @past_the_end() { ; gives undefined behaviour: load of 4 bytes at offset 8 of @words, which has 8
  %p = getelementptr i32, ptr @words, i64 2
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @out_and_back() { ; gives 2
  %p = getelementptr i32, ptr @words, i64 100
  %q = getelementptr i32, ptr %p, i8 -99
  %r = load i32, ptr %q
  ret i32 %r
}

define ptr @out_of_bounds() { ; gives poison
  %r = getelementptr inbounds i32, ptr @words, i64 3
  ret ptr %r
}

define ptr @backwards() { ; gives poison
  %p = getelementptr i32, ptr @words, i64 1
  %r = getelementptr inbounds nuw i32, ptr %p, i64 -1
  ret ptr %r
}

define i16 @misaligned() { ; gives undefined behaviour: load aligned to 2 at offset 1 of @words, which is aligned to 4
  %p = getelementptr i8, ptr @words, i64 1
  %r = load i16, ptr %p
  ret i16 %r
}

define void @constant() { ; gives undefined behaviour: store to the constant @fixed
  store i32 0, ptr @fixed
  ret void
}

define i8 @null() { ; gives undefined behaviour: load through a null pointer
  %r = load i8, ptr null
  ret i8 %r
}

define i32 @guessed() { ; gives undefined behaviour: load through a pointer to no object
  ; This is where the interpreter happens to put @words.
  %r = load i32, ptr inttoptr (i64 4016777216 to ptr)
  ret i32 %r
}

define i32 @dangling() { ; gives undefined behaviour: load through a dangling pointer
  %p = call ptr @leak()
  %reuse = alloca i32
  %r = load i32, ptr %p
  ret i32 %r
}

define void @freed_twice() { ; gives undefined behaviour: free of something that is not a live heap block
  %p = call ptr @malloc(i64 1)
  call void @free(ptr %p)
  call void @free(ptr %p)
  ret void
}

define void @before_its_lifetime() { ; gives undefined behaviour: store to a stack object outside its lifetime
  %p = alloca i8
  store i8 0, ptr %p
  call void @llvm.lifetime.start.p0(ptr %p)
  ret void
}

define i8 @restored_away() { ; gives undefined behaviour: load through a dangling pointer
  %s = call ptr @llvm.stacksave.p0()
  %p = alloca i8
  call void @llvm.stackrestore.p0(ptr %s)
  %r = load i8, ptr %p
  ret i8 %r
}

define void @overlap() { ; gives undefined behaviour: memcpy between ranges that overlap
  call void @llvm.memcpy.p0.p0.i64(ptr @words, ptr getelementptr (i8, ptr @words, i64 1), i64 2, i1 false)
  ret void
}

define i32 @through_an_integer() { ; gives 2
  %a = ptrtoint ptr @words to i64
  %b = add i64 %a, 4
  %p = inttoptr i64 %b to ptr
  %r = load i32, ptr %p
  ret i32 %r
}

define i64 @distance() { ; gives 4
  %a = ptrtoint ptr getelementptr (i8, ptr @words, i64 4) to i64
  %r = sub i64 %a, ptrtoint (ptr @words to i64)
  ret i64 %r
}

define i4 @low_bits() { ; gives 0
  %p = alloca i8, align 16
  %r = ptrtoint ptr %p to i4
  ret i4 %r
}

define i5 @higher_bits() { ; gives an unspecified value: the result depends on an address
  %p = alloca i8, align 16
  %r = ptrtoint ptr %p to i5
  ret i5 %r
}

define i1 @distinct() { ; gives 0
  %r = icmp eq ptr @words, @fixed
  ret i1 %r
}

define i1 @may_touch() { ; gives an unspecified value: the result depends on an address
  %r = icmp eq ptr getelementptr (i8, ptr @words, i64 8), @fixed
  ret i1 %r
}

define i1 @order_of_objects() { ; gives an unspecified value: the result depends on an address
  %r = icmp ult ptr @words, @fixed
  ret i1 %r
}

define i32 @relative() { ; gives 7
  %p = call ptr @llvm.load.relative.i32(ptr @table, i32 0)
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @outside_its_range() { ; gives poison
  %r = load i32, ptr @fixed, !range !{i32 0, i32 7}
  ret i32 %r
}

define i32 @atomics() { ; gives -4
  %old = atomicrmw nand ptr @words, i32 3 seq_cst
  %pair = cmpxchg ptr @words, i32 -2, i32 -4 seq_cst seq_cst
  %r = load i32, ptr @words
  ret i32 %r
}

define i8 @too_large() { ; gives out of fuel: @huge does not fit in 32 MiB of memory
  %r = load i8, ptr @huge
  ret i8 %r
}
