package dev.firesteel.core.data.serializer;

import java.io.Externalizable;
import java.io.IOException;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How Java serialization sees a record, or a class without hooks.
 *
 * @param fields accessible, in the order of writing: primitives first, then from the base class
 *     down, then by name
 * @param constructor a record's canonical one; otherwise one that runs only the constructor of the
 *     first base class that is not serializable
 * @param parameterOfField for a record, where each field goes among the constructor's parameters
 */
record ClassLayout(
    Class<?> type, List<Field> fields, Constructor<?> constructor, int[] parameterOfField) {
  private static final Set<String> HOOKS =
      Set.of("writeObject", "readObject", "readObjectNoData", "writeReplace", "readResolve");

  /** Null if the class needs Java serialization itself, to be carried or to be refused. */
  static @Nullable ClassLayout of(Class<?> type) {
    return Serializable.class.isAssignableFrom(type) && hookMethods(type).isEmpty()
        ? ofFields(type)
        : null;
  }

  /** As {@link #of}, for a caller that runs the class's hook methods itself. */
  static @Nullable ClassLayout ofFields(Class<?> type) {
    if (!Serializable.class.isAssignableFrom(type)
        || Proxy.isProxyClass(type)
        || choosesItsOwnForm(type)) {
      return null;
    }
    List<Field> primitives = new ArrayList<>();
    List<Field> references = new ArrayList<>();
    for (Field field : instanceFields(type)) {
      if (isWritten(field)) {
        if (!field.trySetAccessible()) {
          return null;
        }
        (field.getType().isPrimitive() ? primitives : references).add(field);
      }
    }
    primitives.addAll(references);
    List<Field> fields = List.copyOf(primitives);
    try {
      return type.isRecord() ? ofRecord(type, fields) : ofClass(type, fields);
    } catch (ReflectiveOperationException noWayToConstruct) {
      return null;
    }
  }

  static boolean hasHooks(Class<?> type) {
    return !hookMethods(type).isEmpty() || choosesItsOwnForm(type);
  }

  static boolean hasHook(Class<?> type, String name) {
    for (Method hook : hookMethods(type)) {
      if (hook.getName().equals(name)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a Java stream can make what it wrote for this Serializable class. */
  static boolean canBeRebuilt(Class<?> type) {
    String constructor =
        Externalizable.class.isAssignableFrom(type)
            ? "newConstructorForExternalization"
            : "newConstructorForSerialization";
    try {
      return type.isRecord() || hasHook(type, "writeReplace") || askJdk(constructor, type) != null;
    } catch (ReflectiveOperationException noWayToConstruct) {
      return false;
    }
  }

  /** What a Java stream would return for an object that it has read. */
  static Object readResolve(Object object) throws IOException {
    try {
      return askJdk("readResolveForSerialization", object.getClass()) instanceof MethodHandle hook
          ? hook.invoke(object)
          : object;
    } catch (Throwable e) {
      throw Reflection.unwrap(e);
    }
  }

  /** Whether it has fields that only a JVM with {@code --add-opens} could read or set. */
  static boolean needsOpenedJdk(Class<?> type) {
    for (Field field : instanceFields(type)) {
      Class<?> owner = field.getDeclaringClass();
      if (isWritten(field)
          && Reflection.isJdks(owner)
          && !Modifier.isPublic(field.getModifiers() & owner.getModifiers())) {
        return true;
      }
    }
    return false;
  }

  static List<Method> hookMethods(Class<?> type) {
    List<Method> hooks = new ArrayList<>();
    for (Class<?> level = type;
        level != null && level != Object.class;
        level = level.getSuperclass()) {
      for (Method method : level.getDeclaredMethods()) {
        if (HOOKS.contains(method.getName())) {
          hooks.add(method);
        }
      }
    }
    return hooks;
  }

  private static boolean choosesItsOwnForm(Class<?> type) {
    for (Class<?> level = type; level != null; level = level.getSuperclass()) {
      for (Field field : level.getDeclaredFields()) {
        if (field.getName().equals("serialPersistentFields")) {
          return true;
        }
      }
    }
    return Externalizable.class.isAssignableFrom(type);
  }

  /** From the base class down, and by name within a class. */
  static List<Field> instanceFields(Class<?> type) {
    List<Field> fields =
        type.getSuperclass() == null ? new ArrayList<>() : instanceFields(type.getSuperclass());
    Map<String, Field> declared = new TreeMap<>();
    for (Field field : type.getDeclaredFields()) {
      if (!Modifier.isStatic(field.getModifiers())) {
        declared.put(field.getName(), field);
      }
    }
    fields.addAll(declared.values());
    return fields;
  }

  /** Whether Java serialization's default writes this instance field. */
  static boolean isWritten(Field field) {
    return !Modifier.isTransient(field.getModifiers())
        && Serializable.class.isAssignableFrom(field.getDeclaringClass());
  }

  boolean hasOnlyFinalWrittenFields() {
    for (Field field : instanceFields(type)) {
      if (!isWritten(field) || !Modifier.isFinal(field.getModifiers())) {
        return false;
      }
    }
    return true;
  }

  int shape() {
    int hash = 0;
    for (Field field : fields) {
      hash = 31 * (31 * hash + field.getName().hashCode()) + field.getType().getName().hashCode();
    }
    return 31 * hash + declaredVersion();
  }

  /** A changed serialVersionUID says that the same fields now mean something else. */
  private int declaredVersion() {
    try {
      Field version = type.getDeclaredField("serialVersionUID");
      boolean usable = Modifier.isStatic(version.getModifiers()) && version.trySetAccessible();
      return usable ? Long.hashCode(version.getLong(null)) : 0;
    } catch (ReflectiveOperationException | IllegalArgumentException none) {
      return 0;
    }
  }

  private static @Nullable ClassLayout ofRecord(Class<?> type, List<Field> fields)
      throws ReflectiveOperationException {
    RecordComponent[] components = type.getRecordComponents();
    Class<?>[] parameters = new Class<?>[components.length];
    int[] parameterOfField = new int[components.length];
    for (int i = 0; i < components.length; i++) {
      parameters[i] = components[i].getType();
      parameterOfField[fields.indexOf(type.getDeclaredField(components[i].getName()))] = i;
    }
    Constructor<?> canonical = type.getDeclaredConstructor(parameters);
    return canonical.trySetAccessible()
        ? new ClassLayout(type, fields, canonical, parameterOfField)
        : null;
  }

  private static @Nullable ClassLayout ofClass(Class<?> type, List<Field> fields)
      throws ReflectiveOperationException {
    Object made = askJdk("newConstructorForSerialization", type);
    return made instanceof Constructor<?> constructor
        ? new ClassLayout(type, fields, constructor, new int[0])
        : null;
  }

  private static @Nullable Object askJdk(String question, Class<?> type)
      throws ReflectiveOperationException {
    // The JDK exports this class for serializers, but javac warns wherever it is named.
    Class<?> factoryClass = Class.forName("sun.reflect.ReflectionFactory");
    Object factory = factoryClass.getMethod("getReflectionFactory").invoke(null);
    return factoryClass.getMethod(question, Class.class).invoke(factory, type);
  }
}
