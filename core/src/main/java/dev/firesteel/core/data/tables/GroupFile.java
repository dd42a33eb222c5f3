package dev.firesteel.core.data.tables;

import dev.firesteel.core.data.memory.SpillFile;
import dev.firesteel.core.data.serializer.RecordReader;
import dev.firesteel.core.data.serializer.RecordWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ref.Reference;
import java.util.Arrays;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * The values of one group in a scratch file, in chunks that decode on their own. It is open only
 * while it is written or a chunk is read, and deleted when nothing refers to it any more.
 */
final class GroupFile {
  private static final int CHUNK_BYTES = 32 << 10;

  private final GroupStorage storage;
  private final SpillFile file;
  private @Nullable OutputStream output;
  private @Nullable RecordWriter writer;

  // Each chunk ends where the next one starts.
  private long[] firstByte = new long[16];
  private long[] firstValue = new long[16];
  private int chunks;
  private long values;
  private long countedFrom;

  GroupFile(GroupStorage storage) {
    this.storage = storage;
    this.file = storage.newFile(this);
  }

  void add(@Nullable Object value) {
    try {
      if (writer == null) {
        output = file.append();
        writer = storage.serializer.newWriter(output, CHUNK_BYTES / 8);
      }
      writer.write(value);
      values++;
      if (values == firstValue[chunks] + 1) {
        // The first value does not count: it may bring a large object that the others share.
        countedFrom = file.size();
      } else if (file.size() - countedFrom >= CHUNK_BYTES) {
        endChunk(writer);
      }
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  private void endChunk(RecordWriter open) throws IOException {
    open.finish();
    if (++chunks == firstByte.length) {
      firstByte = Arrays.copyOf(firstByte, 2 * chunks);
      firstValue = Arrays.copyOf(firstValue, 2 * chunks);
    }
    firstByte[chunks] = file.size();
    firstValue[chunks] = values;
  }

  /** Ends the writing. */
  void finish() {
    try (OutputStream unused = output) {
      if (writer != null && values > firstValue[chunks]) {
        endChunk(writer);
      }
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
    writer = null;
    output = null;
    storage.countSpilled(file.size());
  }

  long size() {
    return values;
  }

  int chunkOf(long index) {
    int found = Arrays.binarySearch(firstValue, 0, chunks, index);
    return found >= 0 ? found : -found - 2;
  }

  long firstIndexOf(int chunk) {
    return firstValue[chunk];
  }

  /** Decodes a chunk into new objects. */
  @Nullable Object[] read(int chunk) {
    storage.throwIfKilled();
    @Nullable Object[] decoded = new Object[(int) (firstValue[chunk + 1] - firstValue[chunk])];
    try (InputStream input = file.open(firstByte[chunk], firstByte[chunk + 1] - firstByte[chunk])) {
      RecordReader reader = storage.newReader(input);
      for (int i = 0; i < decoded.length; i++) {
        decoded[i] = reader.read();
      }
      return decoded;
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    } finally {
      Reference.reachabilityFence(this);
    }
  }
}
