package dev.firesteel.hadoop;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/**
 * Copies some objects of one record field by field, and shares the others. It calls neither {@code
 * write} nor {@code readFields}, which may leave fields out.
 */
final class GraphCopy {
  /** The object that it names has no copy that is sure to be whole. */
  static final class Impossible extends Exception {
    private static final long serialVersionUID = 1L;

    Impossible(Object obstacle) {
      super(obstacle.getClass().getName(), null, false, false);
    }
  }

  private static final int MAX_DEPTH = 300;
  private static final int MAX_SIMPLE_DEPTH = 4;
  private static final Class<?> ARRAY_AS_LIST = Arrays.asList().getClass();
  private static final Pattern READ_ONLY =
      Pattern.compile("java\\.util\\.(Immutable|Collections\\$(Unmodifiable|Singleton|Empty)).*");

  private final ObjectGraphs graphs;
  private final Predicate<Object> needsCopy;
  private final Map<Object, Object> copies = new IdentityHashMap<>();
  private int depth;

  GraphCopy(ObjectGraphs graphs, Predicate<Object> needsCopy) {
    this.graphs = graphs;
    this.needsCopy = needsCopy;
  }

  /**
   * Copies a Writable that holds only constants, dates and more Writables like it. Anything else
   * may be large or not the record's own, and gives null.
   */
  static @Nullable Object ofSimpleWritable(Object original, ObjectGraphs graphs) {
    try {
      return original instanceof Writable ? simple(original, graphs, MAX_SIMPLE_DEPTH) : null;
    } catch (IllegalAccessException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  @Nullable Object of(@Nullable Object original) throws Impossible {
    if (original == null || !needsCopy.test(original)) {
      return original;
    }
    Object copy = copies.get(original);
    if (copy == null) {
      if (++depth > MAX_DEPTH || graphs.shapeOf(original).isOpaque()) {
        throw new Impossible(original);
      }
      try {
        copy = make(original, graphs.shapeOf(original));
      } catch (ReflectiveOperationException | RuntimeException e) {
        throw new Impossible(original);
      }
      copies.put(original, copy);
      depth--;
    }
    return copy;
  }

  private static @Nullable Object simple(Object original, ObjectGraphs graphs, int levels)
      throws IllegalAccessException {
    Object copy = ofBuffer(original);
    if (copy != null) {
      return copy;
    }
    Shape shape = graphs.shapeOf(original);
    if (original instanceof Date date && shape.fields().isEmpty()) {
      return date.clone();
    }
    if (!(original instanceof Writable)
        || original instanceof Record
        || levels == 0
        || shape.isOpaque()
        || shape.statefulBase() != null) {
      return null;
    }
    copy = shape.blank();
    for (Field field : shape.fields()) {
      Object value = field.get(original);
      if (value != null && !field.getType().isPrimitive() && !graphs.isConstant(value)) {
        value = simple(value, graphs, levels - 1);
        if (value == null) {
          return null;
        }
      }
      field.set(copy, value);
    }
    return copy;
  }

  /** A reused buffer is as large as its largest record so far. A copy takes the part in use. */
  private static @Nullable Object ofBuffer(Object original) {
    if (original.getClass() == Text.class) {
      return new Text((Text) original);
    }
    if (original.getClass() == BytesWritable.class) {
      return new BytesWritable(((BytesWritable) original).copyBytes());
    }
    if (original instanceof ByteBuffer buffer) {
      ByteBuffer copy = ByteBuffer.allocate(buffer.limit()).put(0, buffer, 0, buffer.limit());
      return copy.position(buffer.position()).order(buffer.order());
    }
    return original instanceof StringBuilder text ? new StringBuilder(text) : null;
  }

  private Object make(Object original, Shape shape)
      throws Impossible, ReflectiveOperationException {
    Object buffer = ofBuffer(original);
    if (buffer != null) {
      return buffer;
    }
    if (original.getClass().isArray()) {
      return ofArray(original);
    }
    if (original instanceof Record) {
      return ofRecord(original);
    }
    Class<?> base = shape.statefulBase();
    if (base != null && !Cloneable.class.isAssignableFrom(base)) {
      return ofFixedContainer(original);
    }
    Object copy = base == null ? shape.blank() : base.getMethod("clone").invoke(original);
    copies.put(original, copy);
    for (Field field : shape.fields()) {
      field.set(copy, of(field.get(original)));
    }
    if (base != null) {
      refill(copy, original);
    }
    return copy;
  }

  private Object ofArray(Object original) throws Impossible {
    int length = Array.getLength(original);
    Object copy = Array.newInstance(original.getClass().getComponentType(), length);
    copies.put(original, copy);
    if (original instanceof Object[] elements) {
      for (int i = 0; i < length; i++) {
        Array.set(copy, i, of(elements[i]));
      }
    } else {
      System.arraycopy(original, 0, copy, 0, length);
    }
    return copy;
  }

  private Object ofRecord(Object original) throws Impossible, ReflectiveOperationException {
    RecordComponent[] components = original.getClass().getRecordComponents();
    Class<?>[] types = new Class<?>[components.length];
    @Nullable Object[] values = new Object[components.length];
    for (int i = 0; i < components.length; i++) {
      Field field = original.getClass().getDeclaredField(components[i].getName());
      field.setAccessible(true);
      types[i] = field.getType();
      values[i] = of(field.get(original));
    }
    Constructor<?> constructor = original.getClass().getDeclaredConstructor(types);
    constructor.setAccessible(true);
    return constructor.newInstance(values);
  }

  private Object ofFixedContainer(Object original) throws Impossible {
    if (original instanceof Optional<?> optional) {
      return Optional.ofNullable(of(optional.orElse(null)));
    }
    if (original.getClass() == ARRAY_AS_LIST) {
      return Arrays.asList(refill(new ArrayList<>(), original).toArray());
    }
    if (READ_ONLY.matcher(original.getClass().getName()).matches()) {
      if (original instanceof List) {
        return Collections.unmodifiableList(refill(new ArrayList<>(), original));
      }
      if (original instanceof Set && !(original instanceof SortedSet)) {
        return Collections.unmodifiableSet(refill(new LinkedHashSet<>(), original));
      }
      if (original instanceof Map && !(original instanceof SortedMap)) {
        return Collections.unmodifiableMap(refill(new LinkedHashMap<>(), original));
      }
    }
    throw new Impossible(original);
  }

  @SuppressWarnings("unchecked") // A copy has its original's class.
  private <C> C refill(C copy, Object original) throws Impossible {
    if (original instanceof Collection<?> elements) {
      Collection<@Nullable Object> target = (Collection<@Nullable Object>) copy;
      target.clear();
      for (Object element : elements) {
        target.add(of(element));
      }
    } else if (original instanceof Map<?, ?> entries) {
      Map<@Nullable Object, @Nullable Object> target =
          (Map<@Nullable Object, @Nullable Object>) copy;
      target.clear();
      for (Map.Entry<?, ?> entry : entries.entrySet()) {
        target.put(of(entry.getKey()), of(entry.getValue()));
      }
    }
    return copy;
  }
}
