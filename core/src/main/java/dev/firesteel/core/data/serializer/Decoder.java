package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Reads what an {@link Encoder} wrote. */
final class Decoder {
  final ByteSource source;

  private final Codecs codecs;
  private final Supplier<SequenceBuilder> sequences;
  private final List<Handling> namedInBlock = new ArrayList<>();
  private @Nullable JavaRecordInput javaInput;

  /** The current record's objects by number; null for one that is still being read. */
  private List<@Nullable Object> objects = new ArrayList<>();

  private @Nullable KeptObjects kept;
  private boolean sawMutable;
  private boolean leavesTextEncoded;
  private int unboundedReads;

  Decoder(Codecs codecs, InputStream origin, Supplier<SequenceBuilder> sequences) {
    this.sequences = sequences;
    this.codecs = codecs;
    this.source = new ByteSource(origin);
  }

  /** Whether nothing read so far can ever change. */
  boolean sawOnlyImmutable() {
    return !sawMutable;
  }

  void leaveTextEncoded() {
    leavesTextEncoded = true;
  }

  /** Rises with each step that may make far more of its bytes than a buffer holds. */
  int costlySteps() {
    return source.originReads() + unboundedReads;
  }

  UserClasses classes() {
    return codecs.classes();
  }

  void endBlock() {
    if (kept != null) {
      kept.endBlock();
    }
    namedInBlock.clear();
    if (javaInput != null) {
      javaInput.forgetClasses();
    }
  }

  @Nullable Object readRecord() throws IOException {
    Object record = readBody();
    int next = source.peek();
    boolean again = next >= Tag.KEEP && next <= Tag.AGAIN && readTrailers();
    if (!objects.isEmpty()) {
      objects.clear();
    }
    if (kept != null) {
      kept.swapCopies(null);
    }
    return again ? readRecord() : record;
  }

  private @Nullable Object readBody() throws IOException {
    int tag = source.readByte();
    try {
      return switch (tag) {
        case Tag.PAIR -> readPair();
        case Tag.JAVA_RECORD, Tag.KRYO_RECORD, Tag.FIRST_KRYO_RECORD -> readFallback(tag);
        default -> readValue(tag);
      };
    } catch (Abandoned e) {
      return readFallback(source.readByte());
    }
  }

  private Tuple2<Object, Object> readPair() throws IOException {
    Object key = readValue();
    EncodedText text = leavesTextEncoded ? source.tryReadEncoded() : null;
    // The text needs no number, since it is too short to be kept, and nothing else follows it.
    return new Tuple2<>(key, text == null ? readValue() : text);
  }

  /** Returns whether the record is void. */
  private boolean readTrailers() throws IOException {
    if (trySkip(Tag.KEEP)) {
      boolean asCopies = source.readByte() != 0;
      for (int left = source.readLength(); left > 0; left--) {
        kept().offer(readValue());
      }
      kept().keepOffered(asCopies);
    }
    while (trySkip(Tag.FORGET)) {
      kept().forget(source.readLength());
    }
    return trySkip(Tag.AGAIN);
  }

  private boolean trySkip(int tag) throws IOException {
    return source.peek() == tag && source.readByte() == tag;
  }

  private KeptObjects kept() {
    if (kept == null) {
      kept = new KeptObjects(codecs);
    }
    return kept;
  }

  /** Reads what {@link Encoder#writeElements} wrote. */
  Iterable<Object> readElements() throws IOException {
    List<@Nullable Object> outerObjects = objects;
    objects = new ArrayList<>();
    Map<Integer, Object> outerCopies = kept().swapCopies(null);
    boolean outerLeaves = leavesTextEncoded;
    leavesTextEncoded = false;
    SequenceBuilder elements = sequences.get();
    while (!trySkip(Tag.END)) {
      elements.add(readRecord());
    }
    leavesTextEncoded = outerLeaves;
    objects = outerObjects;
    kept().swapCopies(outerCopies);
    return elements.build();
  }

  @Nullable Object readValue() throws IOException {
    return readValue(source.readByte());
  }

  /** Fills an array with the next values. */
  Object[] readValues(Object[] values) throws IOException {
    for (int i = 0; i < values.length; i++) {
      values[i] = readValue();
    }
    return values;
  }

  private @Nullable Object readValue(int tag) throws IOException {
    if (tag >= Tag.LONG && tag <= Tag.LONG + Long.BYTES) {
      return source.readNumber(tag - Tag.LONG);
    }
    if (tag >= Tag.INTEGER && tag <= Tag.INTEGER + Integer.BYTES) {
      return (int) source.readNumber(tag - Tag.INTEGER);
    }
    if (tag == Tag.LATIN1_STRING || tag == Tag.UTF16_STRING) {
      String text = source.readString(tag);
      if (text.length() >= SeenObjects.SHORTEST_SHARED_STRING) {
        objects.add(text);
      }
      return text;
    }
    return readOther(tag);
  }

  private @Nullable Object readOther(int tag) throws IOException {
    return switch (tag) {
      case Tag.NULL -> null;
      case Tag.FALSE -> Boolean.FALSE;
      case Tag.TRUE -> Boolean.TRUE;
      case Tag.BYTE -> Byte.valueOf((byte) source.readByte());
      case Tag.SHORT -> Short.valueOf((short) source.readFixed(Short.BYTES));
      case Tag.CHARACTER -> Character.valueOf((char) source.readFixed(Character.BYTES));
      case Tag.FLOAT -> Float.valueOf(source.readFloat());
      case Tag.DOUBLE -> Double.valueOf(source.readDouble());
      case Tag.REFERENCE -> numbered(objects);
      case Tag.SHARED -> {
        // It may arrive as a copy.
        unboundedReads++;
        yield kept().get(source.readLength());
      }
      case Tag.KNOWN_CLASS -> readObject(numbered(namedInBlock));
      case Tag.NEW_CLASS -> readObject(readNewClass());
      case Tag.ABANDONED -> throw new Abandoned();
      default -> readObject(new Handling(Codecs.forTag(tag)));
    };
  }

  private Object readObject(Handling handling) throws IOException {
    sawMutable |= !handling.isImmutable();
    if (!handling.hasIdentity()) {
      return handling.codec().read(this);
    }
    int number = objects.size();
    objects.add(null);
    Object value = handling.codec().read(this);
    objects.set(number, value);
    return value;
  }

  private Handling readNewClass() throws IOException {
    String name = source.readString();
    if ((int) source.readFixed(Integer.BYTES) != name.hashCode()) {
      throw ByteSource.corrupt("a class name fails its check");
    }
    Codec.Named codec = codecs.forName(name);
    if ((int) source.readFixed(Integer.BYTES) != codec.shape()) {
      throw UserClasses.differs(name);
    }
    Handling handling = new Handling(codec);
    namedInBlock.add(handling);
    return handling;
  }

  private <T> T numbered(List<T> known) throws IOException {
    int number = source.readLength();
    T found = number < known.size() ? known.get(number) : null;
    if (found == null) {
      throw ByteSource.corrupt("nothing has the number " + number);
    }
    return found;
  }

  private @Nullable Object readFallback(int tag) throws IOException {
    sawMutable = true;
    unboundedReads++;
    if (tag == Tag.KRYO_RECORD || tag == Tag.FIRST_KRYO_RECORD) {
      KryoRecords kryo = codecs.kryo();
      if (kryo == null) {
        throw new IOException(
            "Kryo wrote these records. Read them with the spark.serializer and spark.kryo settings that wrote them.");
      }
      return tag == Tag.KRYO_RECORD
          ? kryo.read(codecs, source, kept())
          : kryo.readFirstFormat(codecs, source, kept());
    }
    if (tag != Tag.JAVA_RECORD) {
      throw ByteSource.corrupt("an abandoned record is followed by tag " + tag);
    }
    if (javaInput == null) {
      javaInput = new JavaRecordInput(codecs, source, kept());
    }
    return javaInput.readRecord();
  }

  /** Unwinds the codecs that were reading a record which its writer gave up on. */
  private static final class Abandoned extends IOException {
    private static final long serialVersionUID = 1;

    @Override
    public synchronized Throwable fillInStackTrace() {
      return this;
    }
  }
}
