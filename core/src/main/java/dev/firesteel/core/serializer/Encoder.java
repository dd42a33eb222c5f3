package dev.firesteel.core.serializer;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Writes records with codecs, and hands those that the codecs cannot carry to a fallback. */
final class Encoder {
  /** Deeper records go to the fallback, so that they get as far as Java serialization does. */
  private static final int DEEPEST = 200;

  final ByteSink sink;

  private final Codecs codecs;
  private final List<Codec> namedInBlock = new ArrayList<>();
  private @Nullable JavaRecordOutput javaOutput;
  private @Nullable SeenObjects seen;

  /** The numbers of the objects that are being written, outermost first. */
  private int[] enclosing = new int[0];

  private int depth;

  /** Where in {@link #enclosing} this record starts: above 0 for an element of a sequence. */
  private int recordDepth;

  private boolean abandoned;

  Encoder(Codecs codecs, OutputStream target, int maxBufferBytes) {
    this.codecs = codecs;
    this.sink = new ByteSink(target, maxBufferBytes);
  }

  void writeRecord(@Nullable Object record) throws IOException {
    long start = sink.mark();
    int named = namedInBlock.size();
    if (record instanceof Tuple2<?, ?> pair && record.getClass() == Tuple2.class) {
      writeParts(pair._1(), pair._2());
    } else {
      writeValue(record);
    }
    forgetObjects();
    if (abandoned) {
      fallBack(Objects.requireNonNull(record), start, named);
    }
  }

  void writePair(@Nullable Object key, @Nullable Object value) throws IOException {
    long start = sink.mark();
    int named = namedInBlock.size();
    writeParts(key, value);
    forgetObjects();
    if (abandoned) {
      fallBack(new Tuple2<>(key, value), start, named);
    }
  }

  void endBlock() throws IOException {
    sink.write(Tag.END);
    sink.drain();
    namedInBlock.clear();
    if (javaOutput != null) {
      javaOutput.forgetClasses();
    }
  }

  /** Writes each element as a record of its own, so that none is retained. */
  void writeElements(Iterable<?> elements) throws IOException {
    SeenObjects outerSeen = seen;
    int outerDepth = recordDepth;
    seen = null;
    recordDepth = depth;
    for (Object element : elements) {
      writeRecord(element);
    }
    sink.write(Tag.END);
    // The Java stream may have numbered classes, which cannot be taken back.
    sink.commit();
    seen = outerSeen;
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
    if (text.length() >= SeenObjects.SHORTEST_SHARED_STRING) {
      if (tryWriteReference(text)) {
        return;
      }
      seen().add(text);
    }
    sink.writeString(text);
  }

  private void writeObject(Object value) throws IOException {
    Codec codec = codecs.forValue(value);
    if (codec == null || depth == DEEPEST) {
      abandoned = true;
    } else if (!codec.hasIdentity()) {
      writeTag(codec);
      codec.write(this, value);
    } else if (!tryWriteReference(value)) {
      if (depth == enclosing.length) {
        enclosing = Arrays.copyOf(enclosing, 2 * depth + 4);
      }
      enclosing[depth++] = seen().add(value);
      writeTag(codec);
      codec.write(this, value);
      depth--;
    }
  }

  private boolean tryWriteReference(Object value) throws IOException {
    int number = seen().find(value);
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

  private void writeTag(Codec codec) throws IOException {
    int tag = codec.tag();
    if (tag != Tag.NEW_CLASS) {
      sink.write(tag);
      return;
    }
    for (int number = 0; number < namedInBlock.size(); number++) {
      if (namedInBlock.get(number) == codec) {
        sink.write(Tag.KNOWN_CLASS);
        sink.writeLength(number);
        return;
      }
    }
    Codec.Named named = (Codec.Named) codec;
    namedInBlock.add(named);
    sink.write(Tag.NEW_CLASS);
    sink.writeString(named.name());
    sink.writeFixed(named.name().hashCode(), Integer.BYTES);
    sink.writeFixed(named.shape(), Integer.BYTES);
  }

  private void fallBack(Object record, long start, int named) throws IOException {
    abandoned = false;
    if (sink.tryRewindTo(start)) {
      namedInBlock.subList(named, namedInBlock.size()).clear();
    } else {
      sink.write(Tag.ABANDONED);
    }
    KryoRecords kryo = codecs.kryo();
    if (kryo != null) {
      sink.write(Tag.KRYO_RECORD);
      kryo.write(codecs, record, sink);
      return;
    }
    if (javaOutput == null) {
      javaOutput = new JavaRecordOutput(codecs, sink);
    }
    sink.write(Tag.JAVA_RECORD);
    javaOutput.writeRecord(record);
  }

  private SeenObjects seen() {
    if (seen == null) {
      seen = new SeenObjects();
    }
    return seen;
  }

  private void forgetObjects() {
    if (seen != null) {
      seen.clear();
    }
  }
}
