package dev.firesteel.core.data.serializer;

import dev.firesteel.common.Settings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Sends values through a serializer, or through plain Java serialization to compare. */
final class Wire {
  static final String KRYO = "org.apache.spark.serializer.KryoSerializer";

  final RecordSerializer serializer;

  Wire(Map<String, String> settings) {
    serializer = new RecordSerializer(Settings.of(settings), Wire.class::getClassLoader);
  }

  static Wire standard() {
    return new Wire(Map.of());
  }

  static Wire kryo() {
    return new Wire(Map.of("spark.serializer", KRYO));
  }

  static Wire kryo(String key, String value) {
    return new Wire(Map.of("spark.serializer", KRYO, key, value));
  }

  byte[] block(Object... records) throws IOException {
    return blockFor(RecordUse.SPILL, records);
  }

  byte[] blockFor(RecordUse use, Object... records) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    RecordWriter writer = serializer.newWriter(bytes, use);
    for (Object record : records) {
      writer.write(record);
    }
    writer.finish();
    return bytes.toByteArray();
  }

  List<Object> read(byte[] bytes) throws IOException {
    RecordReader reader = serializer.newReader(new ByteArrayInputStream(bytes));
    List<Object> records = new ArrayList<>();
    while (reader.hasNext()) {
      records.add(reader.read());
    }
    return records;
  }

  @SuppressWarnings("unchecked")
  <T> T copy(T value) throws IOException {
    return (T) serializer.deserialize(serializer.serialize(value).open());
  }

  int firstTag(Object value) throws IOException {
    return serializer.serialize(value).open().read();
  }

  @SuppressWarnings("unchecked")
  static <T> T javaCopy(T value) throws IOException, ClassNotFoundException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    }
    return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
  }
}
