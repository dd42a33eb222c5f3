package dev.firesteel.core.data.keys;

import dev.firesteel.core.data.task.PermanentFailure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import scala.Product;

/** How the hash code of a class follows from its parts, as far as a contract says so. */
enum KeyShape {
  /** Only the class's own {@code hashCode} knows. */
  OPAQUE,
  /** An enum or a class: one object in each JVM, whose hash code differs between them. */
  CONSTANT,
  ARRAY,
  TUPLE,
  LIST,
  SET,
  MAP,
  ENTRY,
  OPTIONAL;

  private static final ClassValue<KeyShape> SHAPES =
      new ClassValue<>() {
        @Override
        protected KeyShape computeValue(Class<?> type) {
          return classify(type);
        }
      };

  static KeyShape of(Class<?> type) {
    return SHAPES.get(type);
  }

  private static KeyShape classify(Class<?> type) {
    if (type.isArray()) {
      return ARRAY;
    } else if (Enum.class.isAssignableFrom(type) || type == Class.class) {
      return CONSTANT;
    } else if (List.class.isAssignableFrom(type)) {
      return LIST;
    } else if (Set.class.isAssignableFrom(type)) {
      return SET;
    } else if (Map.class.isAssignableFrom(type)) {
      return MAP;
    } else if (Map.Entry.class.isAssignableFrom(type)) {
      return ENTRY;
    } else if (type == Optional.class || type == org.apache.spark.api.java.Optional.class) {
      return OPTIONAL;
    }
    return Product.class.isAssignableFrom(type) && hashesAsATuple(type) ? TUPLE : OPAQUE;
  }

  private static boolean hashesAsATuple(Class<?> type) {
    try {
      String owner = type.getMethod("hashCode").getDeclaringClass().getName();
      return owner.startsWith("scala.Tuple") || owner.equals("scala.Some");
    } catch (NoSuchMethodException e) {
      throw new AssertionError(e);
    }
  }

  int stableHash(Object key) {
    if (this == OPAQUE) {
      return key.hashCode();
    }
    return switch (this) {
      case CONSTANT ->
          (key instanceof Enum<?> constant ? constant.name() : ((Class<?>) key).getName())
              .hashCode();
      case TUPLE -> TupleHash.of((Product) key);
      case ARRAY -> throw arrayRefused(key);
      default -> keepsItsContract(key) ? hashOfParts(key, true) : key.hashCode();
    };
  }

  /** The objects that a container's hash code is made from. */
  Iterable<?> parts(Object key) {
    return switch (this) {
      case LIST, SET -> (Collection<?>) key;
      case MAP -> ((Map<?, ?>) key).entrySet();
      case ENTRY ->
          Arrays.asList(((Map.Entry<?, ?>) key).getKey(), ((Map.Entry<?, ?>) key).getValue());
      case OPTIONAL -> Collections.singletonList(contentOf(key));
      case TUPLE -> elements((Product) key);
      case OPAQUE, CONSTANT, ARRAY -> List.of();
    };
  }

  private static @Nullable Object contentOf(Object optional) {
    return optional instanceof Optional<?> standard
        ? standard.orElse(null)
        : ((org.apache.spark.api.java.Optional<?>) optional).orNull();
  }

  private static List<?> elements(Product tuple) {
    List<Object> elements = new ArrayList<>(tuple.productArity());
    for (int i = 0; i < tuple.productArity(); i++) {
      elements.add(tuple.productElement(i));
    }
    return elements;
  }

  /** A collection from outside the JDK may have an equality of its own, and a hash to match. */
  private boolean keepsItsContract(Object key) {
    return key.getClass().getClassLoader() == null || key.hashCode() == hashOfParts(key, false);
  }

  private int hashOfParts(Object key, boolean stable) {
    int hash = this == LIST ? 1 : 0;
    for (Object part : parts(key)) {
      int next = hashOfPart(part, stable);
      hash = this == LIST ? 31 * hash + next : this == ENTRY ? hash ^ next : hash + next;
    }
    return hash;
  }

  private static int hashOfPart(@Nullable Object part, boolean stable) {
    return stable ? Keys.hash(part) : Objects.hashCode(part);
  }

  private static PermanentFailure arrayRefused(Object array) {
    return new PermanentFailure(
        "An array ("
            + array.getClass().getTypeName()
            + ") cannot be a key or part of one: arrays with the same contents are not equal, so no keys would match."
            + " Use a List, a String, or a class whose equals and hashCode compare the contents.");
  }
}
