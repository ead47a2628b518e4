class Pair<int a, string b = "x"> { list<int> both = [a, !size(b)]; bits<4> low = a{3-0}; }
foreach i = 0...2 in def P # i : Pair<!shl(i, 2)>;
