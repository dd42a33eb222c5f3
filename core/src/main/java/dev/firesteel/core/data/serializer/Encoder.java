package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.io.NotSerializableException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Writes records with codecs, and hands those that the codecs cannot carry to a fallback. */
final class Encoder {
  /** Deeper records go to the fallback, so that they get as far as Java serialization does. */
  private static final int DEEPEST = 200;

  private static final Handling[] NONE_NAMED = {};
  private static final int[] NONE_ENCLOSING = {};

  final ByteSink sink;

  private final Codecs codecs;
  private final RecordUse use;
  private Handling[] namedInBlock = NONE_NAMED;
  private int namedCount;
  private @Nullable JavaRecordOutput javaOutput;
  private @Nullable SharedObjects shared;
  private @Nullable RecordDraft draft;
  private @Nullable List<Object> listed;

  /** The numbers of the objects that are being written, outermost first. */
  private int[] enclosing = NONE_ENCLOSING;

  private int depth;

  /** Where in {@link #enclosing} this record starts: above 0 for an element of a sequence. */
  private int recordDepth;

  private boolean abandoned;
  private @Nullable Object withoutCodec;
  private boolean bytesMayVary;

  /** Whether anybody asks {@link #bytesMayVary}, which takes time to find out. */
  private boolean watchesBytes;

  Encoder(Codecs codecs, OutputStream target, int maxBufferBytes, RecordUse use) {
    this.codecs = codecs;
    this.use = use;
    this.sink = new ByteSink(target, maxBufferBytes);
  }

  /** Adds the objects of the following records to a list. */
  void listObjectsIn(@Nullable List<Object> objects) {
    listed = objects;
  }

  void watchBytes() {
    watchesBytes = true;
  }

  /** Whether the block so far might be written otherwise by another JVM, or after a spill. */
  boolean bytesMayVary() {
    return bytesMayVary;
  }

  /** Called by a codec whose order of writing follows from hash codes. */
  void noteUnordered() {
    bytesMayVary = true;
  }

  void writeRecord(@Nullable Object record) throws IOException {
    long start = sink.mark();
    int named = namedCount;
    if (record instanceof Tuple2<?, ?> pair && record.getClass() == Tuple2.class) {
      writeParts(pair._1(), pair._2());
    } else {
      writeValue(record);
    }
    if (!tryEndPlainly()) {
      end(Objects.requireNonNull(record), start, named);
    }
  }

  void writePair(@Nullable Object key, @Nullable Object value) throws IOException {
    long start = sink.mark();
    int named = namedCount;
    writeParts(key, value);
    if (!tryEndPlainly()) {
      end(new Tuple2<>(key, value), start, named);
    }
  }

  /** Writes records as the elements of one, and blames the one that cannot be written. */
  void writeAsOne(Object[] records) throws IOException {
    try {
      writeRecord(records);
    } catch (NotSerializableException e) {
      Encoder trial = new Encoder(codecs, OutputStream.nullOutputStream(), 0, RecordUse.ALONE);
      for (Object record : records) {
        trial.writeRecord(record);
      }
      throw e;
    }
  }

  void endBlock() throws IOException {
    sink.write(Tag.END);
    sink.drain();
    namedCount = 0;
    bytesMayVary = false;
    if (use != RecordUse.ALONE) {
      shared = null;
      draft = null;
    }
    if (javaOutput != null) {
      javaOutput.forgetClasses();
    }
  }

  /** Writes each element as a record of its own, so that none is retained. */
  void writeElements(Iterable<?> elements) throws IOException {
    RecordDraft outer = draft();
    outer.noteSequence();
    int outerDepth = recordDepth;
    draft = null;
    recordDepth = depth;
    for (Object element : elements) {
      writeRecord(element);
    }
    sink.write(Tag.END);
    // The Java stream may have numbered classes, which cannot be taken back.
    sink.commit();
    draft = outer;
    recordDepth = outerDepth;
  }

  /** Writes a part of the current record, or nothing once that is abandoned. */
  void writeValue(@Nullable Object value) throws IOException {
    if (abandoned) {
      return;
    }
    if (value instanceof Long number) {
      sink.writeNumber(Tag.LONG, number);
    } else if (value instanceof Integer number) {
      sink.writeNumber(Tag.INTEGER, number);
    } else if (value instanceof String text) {
      writeString(text);
    } else if (value instanceof Double number) {
      sink.write(Tag.DOUBLE);
      sink.writeDouble(number);
    } else if (value == null) {
      sink.write(Tag.NULL);
    } else if (!tryWriteRareBox(value)) {
      writeObject(value);
    }
  }

  private void writeParts(@Nullable Object key, @Nullable Object value) throws IOException {
    sink.write(Tag.PAIR);
    writeValue(key);
    writeValue(value);
  }

  private boolean tryWriteRareBox(Object value) throws IOException {
    if (value instanceof Boolean truth) {
      sink.write(truth ? Tag.TRUE : Tag.FALSE);
    } else if (value instanceof Float number) {
      sink.write(Tag.FLOAT);
      sink.writeFloat(number);
    } else if (value instanceof Character character) {
      sink.writeFixed(Tag.CHARACTER | character << 8, 3);
    } else if (value instanceof Short number) {
      sink.writeFixed(Tag.SHORT | number << 8, 3);
    } else if (value instanceof Byte number) {
      sink.writeFixed(Tag.BYTE | number << 8, 2);
    } else {
      return false;
    }
    return true;
  }

  private void writeString(String text) throws IOException {
    int length = text.length();
    if (length >= SeenObjects.SHORTEST_SHARED_STRING) {
      if (tryWriteReference(text) || (length >= SharedObjects.LARGE && tryWriteSlot(text))) {
        return;
      }
      draft().seen.add(text);
      draft().wrote(text, length, draft().candidateCount());
    }
    sink.writeString(text);
  }

  private void writeObject(Object value) throws IOException {
    Handling handling = codecs.forValue(value);
    if (handling == null || depth == DEEPEST) {
      if (!tryWriteSlot(value)) {
        abandoned = true;
        withoutCodec = value;
      }
    } else if (!handling.hasIdentity()) {
      writeTag(handling);
      handling.codec().write(this, value);
    } else if (!tryWriteReference(value) && !tryWriteSlot(value)) {
      writeNumbered(handling, value);
    }
  }

  private void writeNumbered(Handling handling, Object value) throws IOException {
    RecordDraft current = draft();
    if (depth == enclosing.length) {
      enclosing = Arrays.copyOf(enclosing, 2 * depth + 4);
    }
    enclosing[depth++] = current.seen.add(value);
    writeTag(handling);
    long start = sink.position();
    int candidates = current.candidateCount();
    handling.codec().write(this, value);
    current.wrote(value, sink.position() - start, candidates);
    depth--;
  }

  private boolean tryWriteSlot(Object value) throws IOException {
    int slot = draft().slotOf(value);
    if (slot < 0) {
      return false;
    }
    sink.write(Tag.SHARED);
    sink.writeLength(slot);
    return true;
  }

  private boolean tryWriteReference(Object value) throws IOException {
    int number = draft().seen.find(value);
    if (number < 0) {
      return false;
    }
    // Codecs build an object from finished parts, which a cycle does not have.
    abandoned = Arrays.binarySearch(enclosing, recordDepth, depth, number) >= 0;
    if (!abandoned) {
      sink.write(Tag.REFERENCE);
      sink.writeLength(number);
    }
    return true;
  }

  private void writeTag(Handling handling) throws IOException {
    if (handling.tag() != Tag.NEW_CLASS) {
      sink.write(handling.tag());
      return;
    }
    for (int number = 0; number < namedCount; number++) {
      if (namedInBlock[number] == handling) {
        sink.write(Tag.KNOWN_CLASS);
        sink.writeLength(number);
        return;
      }
    }
    writeNewClass(handling);
  }

  private void writeNewClass(Handling handling) throws IOException {
    if (namedCount == namedInBlock.length) {
      namedInBlock = Arrays.copyOf(namedInBlock, 2 * namedCount + 4);
    }
    namedInBlock[namedCount++] = handling;
    Codec.Named named = (Codec.Named) handling.codec();
    sink.write(Tag.NEW_CLASS);
    sink.writeString(named.name());
    sink.writeFixed(named.name().hashCode(), Integer.BYTES);
    sink.writeFixed(named.shape(), Integer.BYTES);
  }

  private boolean tryEndPlainly() {
    if (draft == null) {
      return true;
    }
    if (abandoned || listed != null || !draft.isPlain()) {
      return false;
    }
    draft.clearPlain();
    return true;
  }

  private void end(Object record, long start, int named) throws IOException {
    RecordDraft current = draft();
    List<Object> toKeep = List.of();
    if (abandoned) {
      fallBack(record, start, named);
    } else {
      toKeep = current.settle(sink.position() - start);
    }
    if (current.keepsObjects()) {
      sink.write(Tag.KEEP);
      sink.write(shared().arrivesAsCopies() ? 1 : 0);
      sink.writeLength(toKeep.size());
      for (Object part : toKeep) {
        writeValue(part);
      }
    }
    for (int slot : shared().takeFreedSlots()) {
      sink.write(Tag.FORGET);
      sink.writeLength(slot);
    }
    if (listed != null) {
      current.addObjectsTo(listed);
    }
    bytesMayVary = bytesMayVary || (watchesBytes && current.bytesMayVary());
    boolean again = current.splitsAnObject();
    current.clear();
    if (again) {
      sink.write(Tag.AGAIN);
      writeRecord(record);
    }
  }

  private void fallBack(Object record, long start, int named) throws IOException {
    abandoned = false;
    draft().startFallback(withoutCodec);
    withoutCodec = null;
    if (sink.tryRewindTo(start)) {
      namedCount = named;
    } else {
      sink.write(Tag.ABANDONED);
    }
    KryoRecords kryo = codecs.kryo();
    if (kryo != null) {
      sink.write(Tag.KRYO_RECORD);
      kryo.write(codecs, record, draft(), sink);
      return;
    }
    if (javaOutput == null) {
      javaOutput = new JavaRecordOutput(codecs, sink);
    }
    sink.write(Tag.JAVA_RECORD);
    javaOutput.writeRecord(record, draft());
  }

  private RecordDraft draft() {
    if (draft == null) {
      draft = new RecordDraft(codecs, shared());
    }
    return draft;
  }

  private SharedObjects shared() {
    if (shared == null) {
      shared = new SharedObjects(codecs, use);
    }
    return shared;
  }
}
