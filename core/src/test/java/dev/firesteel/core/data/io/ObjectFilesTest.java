package dev.firesteel.core.data.io;

import static dev.firesteel.core.data.io.TestFiles.cutEvery;
import static dev.firesteel.core.data.io.TestFiles.drain;
import static dev.firesteel.core.data.io.TestFiles.write;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firesteel.core.data.task.PermanentFailure;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ObjectFilesTest {
  private static final byte[] SYNC = "0123456789abcdef".getBytes(ISO_8859_1);
  private static final int HEADER_BYTES = 95;

  /** Stands for a sync mark among the batches. */
  private static final Object MARK = new Object();

  @TempDir Path folder;

  record Order(int id) implements Serializable {}

  @Test
  void readsSparksLayoutWithSplitsOfAnySize() throws IOException {
    Object[] first = {"a", null, new Order(1)};
    InputFile file =
        store(sequenceFile(SYNC, first, MARK, new int[] {2, 3}, new Object[0], MARK, first, MARK));

    for (int splitBytes = 1; splitBytes <= file.size(); splitBytes += 1 + splitBytes / 8) {
      assertThat(read(file, splitBytes))
          .containsExactly("a", null, new Order(1), 2, 3, "a", null, new Order(1));
    }
  }

  @Test
  void writesSparksLayout() throws IOException {
    List<Integer> records = IntStream.range(0, 12).boxed().toList();
    byte[] written = written(records);
    byte[] sync = Arrays.copyOfRange(written, HEADER_BYTES - 16, HEADER_BYTES);

    assertThat(written)
        .isEqualTo(sequenceFile(sync, records.subList(0, 10).toArray(), new Object[] {10, 11}));
  }

  @Test
  void everySplitOfALargeFileGetsAShare() throws IOException {
    List<String> records = IntStream.range(0, 5000).mapToObj(i -> i + "x".repeat(200)).toList();
    InputFile file = store(written(records));

    assertThat(read(file, 300_000)).isEqualTo(records);
    for (FileSplit split : cutEvery(file, 300_000)) {
      assertThat(drain(new ObjectFileReader<>(split, getClass().getClassLoader()))).isNotEmpty();
    }
  }

  @Test
  void aFileWithoutRecordsIsEmpty() throws IOException {
    assertThat(read(store(written(List.of())), 40)).isEmpty();
  }

  @Test
  void aFileCutInsideItsHeaderOrAnEntryFails() throws IOException {
    byte[] whole = written(List.of("a", "b"));

    for (int length = 1; length < whole.length; length++) {
      if (length != HEADER_BYTES) {
        InputFile file = store(Arrays.copyOf(whole, length));
        assertThatThrownBy(() -> read(file, 1000)).isInstanceOf(CorruptFileException.class);
      }
    }
  }

  @Test
  void saysWhenAFileIsSomethingElse() throws IOException {
    InputFile text = write(folder.resolve("notes.txt"), "plain text\n".repeat(20));

    assertThatThrownBy(() -> read(text, 1000)).hasMessageContainingAll("notes.txt", "object file");
  }

  @Test
  void namesAClassThatIsMissing() throws IOException {
    String bytes = new String(written(List.of(new Order(1))), ISO_8859_1);
    InputFile file = store(bytes.replace("$Order", "$Other").getBytes(ISO_8859_1));

    assertThatThrownBy(() -> read(file, 1000))
        .isInstanceOf(PermanentFailure.class)
        .hasMessageContainingAll("ObjectFilesTest$Other", "--jars");
  }

  @Test
  void namesAClassThatIsNotSerializable() {
    assertThatThrownBy(() -> written(List.of(List.of(Thread.currentThread()))))
        .isInstanceOf(PermanentFailure.class)
        .hasMessageContaining("java.lang.Thread, which is not Serializable");
  }

  private static byte[] sequenceFile(byte[] sync, Object... batches) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeBytes("SEQ");
    out.write(6);
    for (String type : List.of("NullWritable", "BytesWritable")) {
      out.write(("org.apache.hadoop.io." + type).length());
      out.writeBytes("org.apache.hadoop.io." + type);
    }
    out.write(new byte[2 + 4]);
    out.write(sync);
    for (Object batch : batches) {
      if (batch == MARK) {
        out.writeInt(-1);
        out.write(sync);
        continue;
      }
      ByteArrayOutputStream value = new ByteArrayOutputStream();
      try (ObjectOutputStream objects = new ObjectOutputStream(value)) {
        objects.writeObject(batch);
      }
      out.writeInt(value.size() + 4);
      out.writeInt(0);
      out.writeInt(value.size());
      value.writeTo(out);
    }
    return bytes.toByteArray();
  }

  private static byte[] written(List<?> records) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ObjectFileWriter writer = new ObjectFileWriter(bytes);
    for (Object record : records) {
      writer.write(record);
    }
    writer.finish();
    return bytes.toByteArray();
  }

  private InputFile store(byte[] bytes) throws IOException {
    return write(folder.resolve("part-00000"), bytes);
  }

  private List<Object> read(InputFile file, int splitBytes) throws IOException {
    List<Object> records = new ArrayList<>();
    for (FileSplit split : cutEvery(file, splitBytes)) {
      records.addAll(drain(new ObjectFileReader<>(split, getClass().getClassLoader())));
    }
    return records;
  }
}
