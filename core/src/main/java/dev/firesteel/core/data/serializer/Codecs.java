package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.ClassUtils;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Finds the codec for a value, a tag or a name. Its caches belong to one serializer, so they hold
 * no class longer than the context does. Thread-safe.
 */
final class Codecs {
  private static final int RECENT = 128;

  private record Choice(Class<?> type, @Nullable Handling handling) {}

  private final UserClasses classes;
  private final Codecs records;
  private final @Nullable KryoRecords kryo;
  private final Map<Class<?>, Choice> byClass = new ConcurrentHashMap<>();

  /** In front of that map, whose ordered reads stall a processor. Races are harmless. */
  private final @Nullable Choice[] recent = new Choice[RECENT];

  private final Map<ClassLoader, Map<String, Codec.Named>> byName = new ConcurrentHashMap<>();

  private final Map<Class<?>, Anatomy> anatomies = new ConcurrentHashMap<>();

  /** For records. */
  Codecs(UserClasses classes, @Nullable KryoRecords kryo) {
    this.classes = classes;
    this.kryo = kryo;
    this.records = this;
  }

  /** For closures, which never fall back to Kryo. */
  Codecs(Codecs records) {
    this.classes = records.classes;
    this.kryo = null;
    this.records = records;
  }

  UserClasses classes() {
    return classes;
  }

  boolean isForClosures() {
    return records != this;
  }

  /** The codecs for the elements of a sequence, which are records even inside a closure. */
  Codecs records() {
    return records;
  }

  /** The fallback, if it is not the Java stream. */
  @Nullable KryoRecords kryo() {
    return kryo;
  }

  /** Null if only the fallback can carry the value. */
  @Nullable Handling forValue(Object value) throws IOException {
    int slot = System.identityHashCode(value.getClass()) & (RECENT - 1);
    Choice choice = recent[slot];
    if (choice == null || choice.type != value.getClass()) {
      choice = choose(value);
      recent[slot] = choice;
    }
    Handling handling = choice.handling;
    return handling != null
            && (handling.codec() instanceof ObjectCodec || handling.codec().accepts(value))
        ? handling
        : null;
  }

  private Choice choose(Object value) throws IOException {
    Choice known = byClass.get(value.getClass());
    if (known != null) {
      return known;
    }
    Codec codec = make(value);
    Choice made = new Choice(value.getClass(), codec == null ? null : new Handling(codec));
    // Blocks tell codecs apart by identity, so all threads must use the first one made.
    return Objects.requireNonNullElse(byClass.putIfAbsent(value.getClass(), made), made);
  }

  Anatomy anatomy(Class<?> type) {
    Anatomy anatomy = anatomies.get(type);
    if (anatomy == null) {
      anatomy = Anatomy.of(type, kryo);
      anatomies.put(type, anatomy);
    }
    return anatomy;
  }

  Codec.Named forName(String name) throws IOException {
    ClassLoader loader = classes.loader();
    Map<String, Codec.Named> known = byName.get(loader);
    if (known == null) {
      known = new ConcurrentHashMap<>();
      byName.put(loader, known);
    }
    Codec.Named codec = known.get(name);
    if (codec == null) {
      codec = named(name);
      if (codec == null) {
        throw UserClasses.differs(name);
      }
      known.put(name, codec);
    }
    return codec;
  }

  static Codec forTag(int tag) throws IOException {
    if (tag >= Tag.VALUE) {
      return pick(ValueCodec.ALL, tag, Tag.VALUE);
    }
    if (tag >= Tag.CONTAINER) {
      return pick(ContainerCodec.ALL, tag, Tag.CONTAINER);
    }
    return tag == Tag.SEQUENCE
        ? SequenceCodec.INSTANCE
        : pick(PrimitiveArrayCodec.ALL, tag, Tag.PRIMITIVE_ARRAY);
  }

  private static Codec pick(List<? extends Codec> family, int tag, int firstTag)
      throws IOException {
    if (tag < firstTag || tag - firstTag >= family.size()) {
      throw ByteSource.corrupt("no value starts with tag " + tag);
    }
    return family.get(tag - firstTag);
  }

  private @Nullable Codec make(Object value) throws IOException {
    Class<?> type =
        value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
    if (value instanceof RecordSequence) {
      // From a closure, only the sequence's serial form leads to Kryo.
      return isForClosures() && records.kryo != null ? null : SequenceCodec.INSTANCE;
    }
    if (type.isHidden()) {
      return LambdaCodec.of(value);
    }
    Codec scala = ScalaCodecs.mayApplyTo(type) ? forScala(type) : null;
    if (scala != null) {
      return scala;
    }
    if (kryo != null && kryo.claims(type)) {
      return null;
    }
    if (type.isArray() && type.getComponentType().isPrimitive()) {
      return PrimitiveArrayCodec.of(type);
    }
    if (type == Tuple2.class || (!type.isEnum() && type.getName().startsWith("java."))) {
      Codec container = ContainerCodec.of(type);
      return container != null ? container : ValueCodec.of(type);
    }
    return !type.isEnum() && ClassLayout.needsOpenedJdk(type) ? null : named(type);
  }

  private @Nullable Codec forScala(Class<?> type) {
    boolean allowed =
        kryo == null ? Serializable.class.isAssignableFrom(type) : !kryo.hasOwnSerializer(type);
    return allowed ? ScalaCodecs.of(type) : null;
  }

  private Codec.@Nullable Named named(String name) throws IOException {
    if (name.startsWith(LambdaCodec.PREFIX)) {
      return LambdaCodec.named(name, classes);
    }
    return name.startsWith(ScalaCodecs.PREFIX)
        ? ScalaCodecs.of(classes.load(name.substring(ScalaCodecs.PREFIX.length())))
        : named(classes.load(name));
  }

  /** By name, so that other programs load no class of Hadoop's. */
  private static boolean isWritable(Class<?> type) {
    return ClassUtils.getAllInterfaces(type).stream()
        .anyMatch(found -> found.getName().equals("org.apache.hadoop.io.Writable"));
  }

  private Codec.@Nullable Named named(Class<?> type) {
    if (type.isEnum()) {
      return new EnumCodec(type);
    }
    if (type.isArray()) {
      return new ObjectArrayCodec(type);
    }
    if (!Serializable.class.isAssignableFrom(type) && isWritable(type)) {
      return WritableCodec.of(type);
    }
    ClassLayout layout = ClassLayout.of(type);
    if (layout != null) {
      return new ObjectCodec(layout);
    }
    return isForClosures() && Serializable.class.isAssignableFrom(type)
        ? SubstitutingCodec.of(type)
        : null;
  }
}
