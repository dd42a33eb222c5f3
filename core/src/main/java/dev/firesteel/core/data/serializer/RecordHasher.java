package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Hashes what a record holds. Unlike a checksum of its bytes, the result depends neither on the
 * order of hash tables, which identity hashes and salts change from one JVM to the next, nor on
 * which equal parts are one object. For one thread.
 */
final class RecordHasher {
  private static final long MIXER = 0x9E3779B97F4A7C15L;
  private static final int DEEPEST = 100;
  private static final int NEAR_STEPS = 3;

  /** A record with more objects may hold one many times over, so their hashes are remembered. */
  private static final int OBJECTS_BEFORE_REMEMBERING = 64;

  private interface PartHasher {
    long of(@Nullable Object part) throws IOException;
  }

  private final Codecs codecs;
  private final PartHasher asTree = this::ofTree;
  private @Nullable ContentHasher bytes;
  private @Nullable Map<Object, Long> remembered;
  private int objects;
  private int depth;
  private boolean tooDeep;

  RecordHasher(Codecs codecs) {
    this.codecs = codecs;
  }

  static long mix(long hash, long value) {
    long product = (hash ^ value) * MIXER + 1;
    return product ^ product >>> 29;
  }

  long of(@Nullable Object record) throws IOException {
    objects = 0;
    tooDeep = false;
    long hash = ofTree(record);
    remembered = null;
    return tooDeep ? ofGraph(Objects.requireNonNull(record)) : hash;
  }

  private long ofTree(@Nullable Object value) throws IOException {
    if (value == null || isAtom(value)) {
      return ofAtom(value);
    }
    tooDeep |= depth == DEEPEST;
    if (tooDeep) {
      return 0;
    }
    if (++objects == OBJECTS_BEFORE_REMEMBERING) {
      remembered = new IdentityHashMap<>();
    }
    Long known = remembered == null ? null : remembered.get(value);
    if (known != null) {
      return known;
    }
    int before = objects;
    depth++;
    long hash = ofObject(value, asTree);
    depth--;
    if (remembered != null && objects > before) {
      remembered.put(value, hash);
    }
    return hash;
  }

  /** For cycles and long chains: the sum, over all objects, of what lies near each. */
  private long ofGraph(Object root) throws IOException {
    Set<Object> found = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Object> waiting = new ArrayDeque<>(List.of(root));
    found.add(root);
    PartHasher near = part -> part == null || isAtom(part) ? ofAtom(part) : 1;
    for (int steps = 1; steps < NEAR_STEPS; steps++) {
      near = oneStepFurther(near);
    }
    PartHasher ofPart = near;
    PartHasher finding =
        part -> {
          if (part != null && !isAtom(part) && found.add(part)) {
            waiting.add(part);
          }
          return ofPart.of(part);
        };
    long sum = 0;
    while (!waiting.isEmpty()) {
      sum += mix(0, ofObject(waiting.remove(), finding));
    }
    return sum;
  }

  private PartHasher oneStepFurther(PartHasher parts) {
    Map<Object, Long> known = new IdentityHashMap<>();
    return value -> {
      if (value == null || isAtom(value)) {
        return ofAtom(value);
      }
      Long hash = known.get(value);
      if (hash == null) {
        hash = ofObject(value, parts);
        known.put(value, hash);
      }
      return hash;
    };
  }

  private static boolean isAtom(Object value) {
    return value instanceof String
        || value instanceof Long
        || value instanceof Integer
        || value instanceof Double
        || value instanceof Enum
        || JavaRecordOutput.isValue(value);
  }

  private long ofAtom(@Nullable Object value) throws IOException {
    if (value instanceof String text) {
      return text.length() < SharedObjects.LARGE
          ? mix(text.length(), text.hashCode())
          : ofBytes(text);
    }
    if (value instanceof Long number) {
      return mix(MIXER, number);
    }
    if (value instanceof Double number) {
      return mix(~MIXER, Double.doubleToLongBits(number));
    }
    if (value instanceof Enum<?> constant) {
      return mix(constant.getDeclaringClass().getName().hashCode(), constant.name().hashCode());
    }
    return value == null ? 0 : mix(mix(0, value.getClass().getName().hashCode()), value.hashCode());
  }

  private long ofObject(Object value, PartHasher parts) throws IOException {
    if (value instanceof Tuple2<?, ?> pair) {
      return mix(mix(1, parts.of(pair._1())), parts.of(pair._2()));
    }
    if (value instanceof Optional<?> optional) {
      return mix(2, parts.of(optional.orElse(null)));
    }
    if (value instanceof Map.Entry<?, ?> entry) {
      return mix(mix(3, parts.of(entry.getKey())), parts.of(entry.getValue()));
    }
    Anatomy anatomy = codecs.anatomy(value.getClass());
    try {
      return switch (anatomy.kind()) {
        case ORDERED -> ofElements(value, true, parts);
        case UNORDERED -> ofElements(value, false, parts);
        case LINKED -> ofElements(value, !ContainerCodec.hasIdentityKeys(value), parts);
        case VIEW -> parts.of(Objects.requireNonNull(anatomy.view()).invoke(value));
        case FIELDS -> ofFields(value, anatomy.fields(), parts);
        case HOOKS -> ofHooks(value, anatomy.fields(), parts);
        case BYTES -> ofBytes(value);
      };
    } catch (NotSerializableException leftOut) {
      // The record has been written, so its owner's serializer skips this part or has its own way.
      bytes = null;
      return value.getClass().getName().hashCode();
    } catch (ReflectiveOperationException e) {
      throw Reflection.unwrap(e);
    }
  }

  private long ofElements(Object container, boolean ordered, PartHasher parts) throws IOException {
    long hash = 4;
    if (container instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        long element = mix(mix(5, parts.of(entry.getKey())), parts.of(entry.getValue()));
        hash = ordered ? mix(hash, element) : hash + element;
      }
      return hash;
    }
    for (Object element : elementsOf(container)) {
      hash = ordered ? mix(hash, parts.of(element)) : hash + mix(6, parts.of(element));
      if (container instanceof RecordSequence) {
        // It may exceed memory.
        remembered = null;
        objects = 0;
      }
    }
    return hash;
  }

  private static Iterable<?> elementsOf(Object container) {
    if (container instanceof Object[] array) {
      return Arrays.asList(array);
    }
    return container instanceof Iterable<?> elements
        ? elements
        : ScalaCollectionCodec.elementsOf(container);
  }

  private static long ofFields(Object value, List<Field> fields, PartHasher parts)
      throws IOException, IllegalAccessException {
    long hash = value.getClass().isHidden() ? 7 : value.getClass().getName().hashCode();
    for (Field field : fields) {
      hash = mix(hash, parts.of(field.get(value)));
    }
    return hash;
  }

  private long ofHooks(Object value, List<Field> tables, PartHasher parts)
      throws IOException, IllegalAccessException {
    boolean writesByIdentity = false;
    for (Field table : tables) {
      Object held = table.get(value);
      writesByIdentity |= held != null && ContainerCodec.hasIdentityKeys(held);
    }
    // Its hook presumably walks such a table, so only the other things that it writes are summed.
    long hash = writesByIdentity ? ofFields(value, tables, parts) : 0;
    ContentHasher.Sums sums = new ContentHasher.Sums();
    try (HookOutput out = new HookOutput(sums, parts)) {
      out.writeObject(value);
      out.flush();
      return writesByIdentity ? mix(hash, out.sum) : sums.take().hash();
    }
  }

  private long ofBytes(Object value) throws IOException {
    if (bytes == null) {
      bytes = new ContentHasher(codecs);
    }
    return bytes.of(value, null).hash();
  }

  /** Runs one object's hooks, and writes a hash in place of each object that they write. */
  private static final class HookOutput extends ObjectOutputStream {
    private final PartHasher parts;
    private boolean pastRoot;
    private long sum;

    HookOutput(OutputStream sink, PartHasher parts) throws IOException {
      super(sink);
      this.parts = parts;
      enableReplaceObject(true);
    }

    @Override
    protected void writeClassDescriptor(ObjectStreamClass descriptor) throws IOException {
      writeInt(descriptor.getName().hashCode());
    }

    @Override
    protected Object replaceObject(Object object) throws IOException {
      if (!pastRoot) {
        pastRoot = true;
        return object;
      }
      Object part = Anatomy.standsForACollection(object.getClass()) ? original(object) : object;
      long hash = parts.of(part);
      sum += hash;
      return hash;
    }

    private static Object original(Object serialForm) throws IOException {
      return serialForm.getClass().getName().startsWith("scala.")
          ? ScalaCollectionCodec.behind(serialForm)
          : ClassLayout.readResolve(serialForm);
    }
  }
}
