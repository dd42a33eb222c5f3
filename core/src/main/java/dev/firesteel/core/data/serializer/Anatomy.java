package dev.firesteel.core.data.serializer;

import java.io.Externalizable;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.jspecify.annotations.Nullable;

/**
 * Where the content of a class's instances is found, for {@link RecordHasher}.
 *
 * @param fields accessible; for {@link Kind#HOOKS}, the transient maps and sets
 * @param view for {@link Kind#VIEW}, the method that gives the content
 * @param mayVary whether equal instances may be written in different orders
 * @param isConstant whether no program minds if one instance arrives as two
 */
record Anatomy(
    Kind kind, List<Field> fields, @Nullable Method view, boolean mayVary, boolean isConstant) {
  enum Kind {
    /** Elements or entries whose order counts. */
    ORDERED,
    /** Elements or entries in an order that follows from hash codes. */
    UNORDERED,
    /** In the order of insertion, which counts unless the keys hash by identity. */
    LINKED,
    VIEW,
    FIELDS,
    /** Whatever the class writes to a Java stream. */
    HOOKS,
    /** The serialized bytes. */
    BYTES
  }

  /** Interfaces whose content one method gives. */
  private static final Map<String, String> VIEWS =
      Map.of(
          "com.google.common.collect.Multimap", "asMap",
          "com.google.common.collect.Table", "rowMap",
          "org.apache.commons.collections4.MultiValuedMap", "asMap");

  static Anatomy of(Class<?> type, @Nullable KryoRecords kryo) {
    Set<String> hooks = new HashSet<>();
    if (Serializable.class.isAssignableFrom(type)) {
      ClassLayout.hookMethods(type).forEach(hook -> hooks.add(hook.getName()));
    }
    boolean constant =
        hooks.contains("readResolve")
            || type == Class.class
            || type.getName().startsWith("java.time.")
            || type.getName().startsWith("java.math.")
            || (!type.isArray() && ClassLayout.instanceFields(type).isEmpty());
    Method view = viewOf(type);
    Kind kind = view != null ? Kind.VIEW : collectionKind(type);
    List<Field> fields = new ArrayList<>();
    if (kind == null) {
      kind = objectKind(type, hooks, kryo, fields);
    }
    boolean mayVary =
        kind == Kind.UNORDERED
            || kind == Kind.LINKED
            || kind == Kind.VIEW
            || (kind == Kind.HOOKS && !fields.isEmpty())
            || standsForACollection(type);
    return new Anatomy(kind, List.copyOf(fields), view, mayVary, constant);
  }

  /** Whether it is what a collection's {@code writeReplace} returns. */
  static boolean standsForACollection(Class<?> type) {
    String name = type.getName();
    return name.equals("java.util.CollSer")
        || name.equals("scala.collection.generic.DefaultSerializationProxy")
        || (name.contains(".common.collect.") && name.contains("SerializedForm"));
  }

  private static @Nullable Method viewOf(Class<?> type) {
    for (Class<?> implemented : ClassUtils.getAllInterfaces(type)) {
      String method = VIEWS.get(implemented.getName());
      if (method != null) {
        return MethodUtils.getAccessibleMethod(implemented, method);
      }
    }
    return null;
  }

  private static @Nullable Kind collectionKind(Class<?> type) {
    for (Class<?> ordered :
        List.of(
            Object[].class,
            RecordSequence.class,
            List.class,
            Queue.class,
            SortedMap.class,
            SortedSet.class,
            EnumMap.class,
            EnumSet.class)) {
      if (ordered.isAssignableFrom(type)) {
        return Kind.ORDERED;
      }
    }
    if (LinkedHashMap.class.isAssignableFrom(type) || LinkedHashSet.class.isAssignableFrom(type)) {
      return Kind.LINKED;
    }
    if (Map.class.isAssignableFrom(type) || Collection.class.isAssignableFrom(type)) {
      return Kind.UNORDERED;
    }
    if (type.getName().startsWith("scala.collection.") && ScalaCollectionCodec.isStrict(type)) {
      return ScalaCollectionCodec.isHashed(type) ? Kind.UNORDERED : Kind.ORDERED;
    }
    return null;
  }

  private static Kind objectKind(
      Class<?> type, Set<String> hooks, @Nullable KryoRecords kryo, List<Field> fields) {
    boolean serializable = Serializable.class.isAssignableFrom(type);
    if (type.isArray()
        || ValueCodec.of(type) != null
        || (kryo == null ? !serializable : kryo.hasOwnSerializer(type))
        || (ScalaCodecs.mayApplyTo(type) && ScalaCodecs.of(type) != null)) {
      return Kind.BYTES;
    }
    boolean writesItself =
        hooks.contains("writeObject")
            || hooks.contains("writeReplace")
            || Externalizable.class.isAssignableFrom(type);
    List<Field> tables = new ArrayList<>();
    boolean closed = false;
    for (Field field : ClassLayout.instanceFields(type)) {
      boolean open = !Reflection.isJdks(field.getDeclaringClass()) && field.trySetAccessible();
      if (kryo == null
          ? ClassLayout.isWritten(field)
          : !Modifier.isTransient(field.getModifiers())) {
        closed |= !open;
        fields.add(field);
      } else if (open
          && (Map.class.isAssignableFrom(field.getType())
              || Set.class.isAssignableFrom(field.getType()))) {
        tables.add(field);
      }
    }
    if (!closed && !(serializable && writesItself)) {
      return Kind.FIELDS;
    }
    fields.clear();
    fields.addAll(tables);
    return serializable ? Kind.HOOKS : Kind.BYTES;
  }
}
