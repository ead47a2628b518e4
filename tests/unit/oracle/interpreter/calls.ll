; Attributes, recursion and the ways in which a run ends. interpreter_test.cpp runs these.

declare void @exit(i32)
declare void @missing()
declare double @sqrt(double)

define i8 @identity(i8 %x) {
  ret i8 %x
}

define void @overwrite(ptr byval(i8) %p) {
  store i8 2, ptr %p
  ret void
}

define i32 @depth(i32 %n) {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %bottom, label %deeper
deeper:
  %less = sub i32 %n, 1
  %below = call i32 @depth(i32 %less)
  %r = add i32 %below, 1
  ret i32 %r
bottom:
  ret i32 0
}

define i8 @passes_poison() { ; gives poison
  %r = call i8 @identity(i8 poison)
  ret i8 %r
}

define i8 @noundef() { ; gives undefined behaviour: a noundef value depends on undef
  %r = call i8 @identity(i8 noundef undef)
  ret i8 %r
}

define i8 @inside_a_wrapping_range() { ; gives -1
  %r = call range(i8 -2, 2) i8 @identity(i8 -1)
  ret i8 %r
}

define i8 @outside_a_range() { ; gives poison
  %r = call i8 @identity(i8 range(i8 -2, 2) 2)
  ret i8 %r
}

define i8 @copied() { ; gives 1
  %p = alloca i8
  store i8 1, ptr %p
  call void @overwrite(ptr byval(i8) %p)
  %r = load i8, ptr %p
  ret i8 %r
}

define i8 @wrong_type() { ; gives undefined behaviour: call of @identity with the wrong type
  %r = call i8 @identity(i16 1)
  ret i8 %r
}

define i8 @wrong_convention() { ; gives undefined behaviour: call with the wrong calling convention
  %r = call fastcc i8 @identity(i8 1)
  ret i8 %r
}

define i32 @deep() { ; gives 80000
  %r = call i32 @depth(i32 80000)
  ret i32 %r
}

define void @endless_recursion() { ; gives out of fuel: its calls nest too deeply
  call void @endless_recursion()
  ret void
}

define void @endless_loop() { ; gives out of fuel: it runs for more than 500000 steps
  br label %a
a:
  br label %a
b:
  ret void
}

define i8 @tied_assembly() { ; gives 3
  %r = call i8 asm "", "=r,0"(i8 3)
  ret i8 %r
}

define void @false_assumption() { ; gives undefined behaviour: an assumption is false
  call void @llvm.assume(i1 false)
  ret void
}

define void @traps() { ; gives abort: it traps
  call void @llvm.trap()
  unreachable
}

define void @exits() { ; gives exit: it calls exit
  call void @exit(i32 0)
  unreachable
}

define i8 @mathematics() { ; gives 3
  %root = call double @sqrt(double 9.0)
  %r = fptosi double %root to i8
  ret i8 %r
}

define void @unknown_function() { ; gives unsupported: the interpreter has no function @missing
  call void @missing()
  ret void
}
