; lockstep-case 1 execution
; With few registers, two reloads were joined into a pair that no longer counted as a spill.
; args: 18446744066966950197 0
; expect: 0
@g0 = global [8 x i64] [i64 -816706510543456753, i64 3461934628356782104, i64 -1018261913423602955, i64 -2907696243090147896, i64 -3205413515850957862, i64 244815852944744179, i64 7130667754012922513, i64 -1328430150180619827], align 16
@g5 = thread_local(initialexec) global [10 x i64] [i64 -544091894465219142, i64 -4964961155247598063, i64 -9014997666078928143, i64 -2997817491691775622, i64 -6021781018076653972, i64 -7553220818139310975, i64 1981873770895853542, i64 7287680657208347340, i64 8057604353851509233, i64 8695227275050767792], align 16
@target7 = global ptr @callee3

define dso_local void @callee3(ptr sret([2 x i64]) %v0, ptr %v3, i64 %v6, ptr %v7, i64 %v10, i64 %v11, i64 %v12, i1 %v13, i15 zeroext noundef %v14, i32 zeroext %v15) {
b0:
  ret void
}

define i64 @f(i64 %v0, i1 %0) {
b0:
  %v11 = load i64, ptr @g0, align 4
  %v24 = select i1 %0, ptr @g0, ptr @g5
  %v29 = load ptr, ptr @target7, align 8
  call void %v29(ptr sret([2 x i64]) null, ptr %v24, i64 %v0, ptr %v24, i64 %v11, i64 %v11, i64 63, i1 %0, i15 zeroext noundef 5934, i32 zeroext 0)
  ret i64 0
}
