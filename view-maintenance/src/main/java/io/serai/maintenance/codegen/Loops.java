package io.serai.maintenance.codegen;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.janino.ClassBodyEvaluator;

/** Compiles each shape of loop once. The routines are finite in number, and so are the shapes. */
final class Loops {
  private static final Map<LoopShape, Loop> COMPILED = new ConcurrentHashMap<>();

  private Loops() {}

  static Loop of(LoopShape shape) {
    return COMPILED.computeIfAbsent(shape, Loops::compile);
  }

  static int compiled() {
    return COMPILED.size();
  }

  private static Loop compile(LoopShape shape) {
    ClassBodyEvaluator janino = new ClassBodyEvaluator();
    // The name shows in profiles.
    janino.setClassName(
        shape.method().getDeclaringClass().getSimpleName() + "_" + shape.method().getName());
    janino.setParentClassLoader(Loop.class.getClassLoader());
    janino.setImplementedInterfaces(new Class<?>[] {Loop.class});
    try {
      janino.cook(shape.source());
      return (Loop) janino.getClazz().getConstructor().newInstance();
    } catch (CompileException | ReflectiveOperationException e) {
      throw new IllegalStateException("cannot compile a loop for " + shape.method(), e);
    }
  }
}
