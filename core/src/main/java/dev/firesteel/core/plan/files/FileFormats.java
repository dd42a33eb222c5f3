package dev.firesteel.core.plan.files;

import dev.firesteel.core.data.io.CheckpointReader;
import dev.firesteel.core.data.io.DelimitedReader;
import dev.firesteel.core.data.io.FileSplit;
import dev.firesteel.core.data.io.FixedLengthReader;
import dev.firesteel.core.data.io.LineReader;
import dev.firesteel.core.data.io.ObjectFileReader;
import dev.firesteel.core.data.io.RecordCursor;
import dev.firesteel.core.data.io.TextDecoding;
import dev.firesteel.core.plan.lineage.Computation;
import java.io.IOException;
import org.apache.spark.input.PortableDataStream;
import scala.Tuple2;

/** The kinds of file that tasks read. */
final class FileFormats {
  private FileFormats() {}

  record Lines() implements FileFormat<String> {
    @Override
    public RecordCursor<String> open(FileSplit split, Computation computation) throws IOException {
      return new LineReader(split, TextDecoding.of(computation.services().settings()));
    }
  }

  record DelimitedText(String delimiter) implements FileFormat<String> {
    @Override
    public RecordCursor<String> open(FileSplit split, Computation computation) throws IOException {
      return new DelimitedReader(
          split, TextDecoding.of(computation.services().settings()), delimiter);
    }
  }

  record WholeText() implements FileFormat<Tuple2<String, String>> {
    @Override
    public RecordCursor<Tuple2<String, String>> open(FileSplit split, Computation computation)
        throws IOException {
      return new WholeFile<>(
          split, TextDecoding.of(computation.services().settings()).readWhole(split.file()));
    }
  }

  record Streams() implements FileFormat<Tuple2<String, PortableDataStream>> {
    @Override
    public RecordCursor<Tuple2<String, PortableDataStream>> open(
        FileSplit split, Computation computation) throws IOException {
      // Once the program has the handle, it is too late to skip a missing file.
      split.file().requirePresent();
      return new WholeFile<>(split, new PortableDataStream(split.file()));
    }
  }

  record FixedLength(int length) implements FileFormat<byte[]> {
    @Override
    public RecordCursor<byte[]> open(FileSplit split, Computation computation) throws IOException {
      return new FixedLengthReader(split, length);
    }
  }

  record JavaObjects<T>() implements FileFormat<T> {
    @Override
    public RecordCursor<T> open(FileSplit split, Computation computation) throws IOException {
      return new ObjectFileReader<>(split, Thread.currentThread().getContextClassLoader());
    }
  }

  record Checkpoint<T>() implements FileFormat<T> {
    @Override
    public RecordCursor<T> open(FileSplit split, Computation computation) throws IOException {
      return new CheckpointReader<>(
          split.file(),
          frames -> computation.services().keyed().newReader(frames, computation.task()));
    }

    @Override
    public boolean maySkipBadFiles() {
      return false;
    }
  }

  /** The one record of a file: its path and its content. */
  private static final class WholeFile<V> implements RecordCursor<Tuple2<String, V>> {
    private final FileSplit split;
    private final V content;
    private boolean visited;

    WholeFile(FileSplit split, V content) {
      this.split = split;
      this.content = content;
    }

    @Override
    public boolean advance() {
      boolean first = !visited;
      visited = true;
      return first;
    }

    @Override
    public Tuple2<String, V> current() {
      return new Tuple2<>(split.file().path(), content);
    }

    @Override
    public long offset() {
      return split.end();
    }

    @Override
    public void close() {}
  }
}
