package dev.firesteel.core.data.serializer;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;

/**
 * Joins the accesses to a class's fields into one method handle, which the JVM compiles as if it
 * had been written by hand for that class.
 */
final class FieldHandles {
  private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

  private FieldHandles() {}

  /** Of type {@code (Encoder, Object) void}. */
  static MethodHandle writer(ClassLayout layout) throws ReflectiveOperationException {
    MethodHandle all = MethodHandles.empty(methodType(void.class, Encoder.class, Object.class));
    for (int i = layout.fields().size() - 1; i >= 0; i--) {
      Field field = layout.fields().get(i);
      MethodHandle write = writerOf(field.getType());
      MethodHandle get =
          MethodHandles.explicitCastArguments(
              LOOKUP.unreflectGetter(field),
              methodType(write.type().parameterType(1), Object.class));
      all = MethodHandles.foldArguments(all, MethodHandles.filterArguments(write, 1, get));
    }
    return all;
  }

  /** Of type {@code (Decoder) Object}. */
  static MethodHandle reader(ClassLayout layout) throws ReflectiveOperationException {
    return layout.type().isRecord() ? recordReader(layout) : classReader(layout);
  }

  private static MethodHandle recordReader(ClassLayout layout) throws ReflectiveOperationException {
    int count = layout.fields().size();
    MethodHandle construct = erased(LOOKUP.unreflectConstructor(layout.constructor()));
    Class<?>[] inFieldOrder = new Class<?>[count + 1];
    int[] fieldOfParameter = new int[count];
    for (int field = 0; field < count; field++) {
      int parameter = layout.parameterOfField()[field];
      inFieldOrder[field] = construct.type().parameterType(parameter);
      fieldOfParameter[parameter] = field;
    }
    inFieldOrder[count] = Decoder.class;
    MethodHandle all =
        MethodHandles.permuteArguments(
            construct, methodType(Object.class, inFieldOrder), fieldOfParameter);
    // The outermost fold runs first.
    for (int field = count - 1; field >= 0; field--) {
      all = MethodHandles.foldArguments(all, field, readerOf(inFieldOrder[field]));
    }
    return all;
  }

  private static MethodHandle classReader(ClassLayout layout) throws ReflectiveOperationException {
    MethodHandle all =
        MethodHandles.dropArguments(MethodHandles.identity(Object.class), 1, Decoder.class);
    for (int i = layout.fields().size() - 1; i >= 0; i--) {
      Field field = layout.fields().get(i);
      MethodHandle set = erased(LOOKUP.unreflectSetter(field));
      all =
          MethodHandles.foldArguments(
              all, MethodHandles.filterArguments(set, 1, readerOf(field.getType())));
    }
    // A serialization constructor cannot be unreflected: the handle would make the base class.
    MethodHandle newInstance =
        LOOKUP.findStatic(
            FieldHandles.class,
            "newInstance",
            methodType(Object.class, Constructor.class, Object[].class));
    return MethodHandles.foldArguments(
        all, MethodHandles.insertArguments(newInstance, 0, layout.constructor(), new Object[0]));
  }

  static Object newInstance(Constructor<?> constructor, Object[] none)
      throws ReflectiveOperationException {
    return constructor.newInstance(none);
  }

  private static MethodHandle writerOf(Class<?> type) throws ReflectiveOperationException {
    if (!type.isPrimitive()) {
      return LOOKUP.findVirtual(Encoder.class, "writeValue", methodType(void.class, Object.class));
    }
    MethodHandle write =
        LOOKUP.findVirtual(
            ByteSink.class, "write" + suffix(type), methodType(void.class, stored(type)));
    return MethodHandles.filterArguments(
        write, 0, LOOKUP.findGetter(Encoder.class, "sink", ByteSink.class));
  }

  private static MethodHandle readerOf(Class<?> type) throws ReflectiveOperationException {
    if (!type.isPrimitive()) {
      return LOOKUP.findVirtual(Decoder.class, "readValue", methodType(Object.class));
    }
    MethodHandle read =
        LOOKUP.findVirtual(ByteSource.class, "read" + suffix(type), methodType(stored(type)));
    MethodHandle source = LOOKUP.findGetter(Decoder.class, "source", ByteSource.class);
    return MethodHandles.explicitCastArguments(
        MethodHandles.filterArguments(read, 0, source), methodType(type, Decoder.class));
  }

  private static Class<?> stored(Class<?> primitive) {
    return primitive == double.class || primitive == float.class ? primitive : long.class;
  }

  private static String suffix(Class<?> primitive) {
    if (primitive == double.class) {
      return "Double";
    }
    return primitive == float.class ? "Float" : "Long";
  }

  private static MethodHandle erased(MethodHandle handle) {
    return handle.asType(handle.type().erase());
  }
}
