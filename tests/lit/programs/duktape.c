// A whole JavaScript engine: setjmp, varargs, switches, unions and much floating point.
// RUN: %S/Inputs/compare.sh %t %s - -I/usr/share/duktape | FileCheck %s

// CHECK: 6765
// CHECK: caught RangeError: deep
// CHECK: SyntaxError

#include <duktape.c>
#include <stdio.h>

static const char* const scripts[] = {
    "function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); } fib(20)",
    "var a = []; for (var i = 0; i < 300; i++) a.push(i * 7919 % 1009); a.sort(function (x, y) { return y - x; });"
    "a.filter(function (x) { return x & 1; }).map(String).slice(0, 12).join()",
    "JSON.stringify(JSON.parse('{\"a\":[1,2.5e-7,null,{\"b\":\"\\\\u00e9\"}],\"c\":true}'), null, 1)",
    "'The quick brown fox'.replace(/(\\w)(\\w*)/g, function (all, head, tail) { return tail + head.toUpperCase(); })",
    "[0.1 + 0.2, 1 / 3, 1e21, 5e-324, -7 % 3, 1 << 31, -1 >>> 0, (255.5).toString(16), (1234.5678).toFixed(2), 0 / 0]",
    "[Math.sqrt(2), Math.pow(2, 0.5), Math.round(-2.5), Math.max(-0, 0), Math.atan2(1, 2), parseFloat('3.25e2x')]",
    "new Date(Date.UTC(2020, 1, 29, 12, 30)).toISOString() + ' ' + Date.parse('2001-09-09T01:46:40Z')",
    "function dive(n) { if (n == 0) throw new RangeError('deep'); try { dive(n - 1); } finally { n++; } }"
    "try { dive(30); } catch (error) { 'caught ' + error }",
    "var view = new DataView(new ArrayBuffer(16)); view.setFloat64(3, Math.PI); view.setInt16(0, -2, true);"
    "Duktape.enc('hex', new Uint8Array(view.buffer)) + Duktape.enc('base64', encodeURIComponent('\\u20ac 5'))",
    "var thread = new Duktape.Thread(function (x) { for (;;) x += Duktape.Thread.yield(x * 2); });"
    "Duktape.Thread.resume(thread, 4) + Duktape.Thread.resume(thread, 10)",
    "var table = {}; for (var i = 0; i < 2000; i++) table['key' + i % 700] = {index: i}; Duktape.gc();"
    "Object.keys(table).length + ' ' + table.key42.index",
    "var broken = ;",
};

int main(void) {
  duk_context* context = duk_create_heap_default();
  for (size_t index = 0; index < sizeof scripts / sizeof *scripts; ++index) {
    duk_peval_string(context, scripts[index]);
    puts(duk_safe_to_string(context, -1));
    duk_pop(context);
  }
  duk_destroy_heap(context);
  return 0;
}
