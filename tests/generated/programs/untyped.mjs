// Prints each place in these TypeScript files that escapes the types: a cast, a `!` or an `any`.
import { argv, stdout } from "node:process";
import ts from "typescript";

const files = argv.slice(2).filter((name) => !name.endsWith(".d.ts"));
const program = ts.createProgram(files, {
  strict: true,
  target: ts.ScriptTarget.ES2022,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
});
const checker = program.getTypeChecker();

function escapes(node) {
  if (ts.isAssertionExpression(node)) return !ts.isConstTypeReference(node.type);
  if (ts.isVariableDeclaration(node) && !ts.isIdentifier(node.name)) return false;
  if (ts.isNonNullExpression(node) || node.kind === ts.SyntaxKind.AnyKeyword) return true;
  const named = [ts.isVariableDeclaration, ts.isBindingElement, ts.isPropertyAccessExpression];
  // What `@ts-expect-error` hides has the checker's error type, which is not its `any`.
  return named.some((is) => is(node)) && checker.getTypeAtLocation(node) === checker.getAnyType();
}

function visit(node) {
  if (escapes(node)) stdout.write(`${node.getText()}\n`);
  ts.forEachChild(node, visit);
}

for (const name of files) visit(program.getSourceFile(name));
