package dev.firesteel.core.data.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firesteel.core.data.compression.Payload;
import dev.firesteel.core.data.memory.MemoryManager;
import dev.firesteel.core.data.memory.ScratchSpace;
import dev.firesteel.core.data.memory.SpillingOutput;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * This process's blobs. A request is an offset and a name; its reply is the blob's size and one
 * slice.
 */
final class BlobStore implements BlockService {
  private final MemoryManager memory;
  private final ScratchSpace scratch;
  private final Map<String, Blob> blobs = new ConcurrentHashMap<>();
  private final Map<String, Writer> writers = new ConcurrentHashMap<>();

  BlobStore(MemoryManager memory, ScratchSpace scratch) {
    this.memory = memory;
    this.scratch = scratch;
  }

  static ByteBuffer request(String name, long offset) {
    byte[] text = name.getBytes(UTF_8);
    return ByteBuffer.allocate(Long.BYTES + text.length).putLong(offset).put(text).flip();
  }

  void put(String name, Blob blob) {
    Blob replaced = blobs.put(name, blob);
    if (replaced != null) {
      replaced.release();
    }
  }

  /** The blob appears when the stream is closed, unless a write has failed. */
  OutputStream create(String name, Payload payload) {
    return create(name, payload, memory.largestInMemory());
  }

  OutputStream createOnDisk(String name) {
    return create(name, Payload.OTHER, -1);
  }

  private OutputStream create(String name, Payload payload, long mostInMemory) {
    Writer writer =
        new Writer(
            name, new SpillingOutput(memory.reserveForBlob(), mostInMemory, scratch, payload));
    Writer replaced = writers.put(name, writer);
    if (replaced != null) {
      replaced.abandon();
    }
    return writer;
  }

  InputStream open(String name) throws IOException {
    return open(name, find(name));
  }

  private static InputStream open(String name, Blob blob) throws IOException {
    try {
      return blob.open();
    } catch (IOException e) {
      throw new IOException("Cannot open the blob " + name + ": " + e.getMessage(), e);
    }
  }

  private Blob find(String name) throws FileNotFoundException {
    Blob blob = blobs.get(name);
    if (blob == null) {
      throw new FileNotFoundException("There is no blob " + name + ". It may have been removed.");
    }
    return blob;
  }

  void remove(String name) {
    Writer writer = writers.get(name);
    if (writer != null) {
      writer.abandon();
    }
    Blob blob = blobs.remove(name);
    if (blob != null) {
      blob.release();
    }
  }

  void removeStartingWith(String prefix) {
    List<String> names = new ArrayList<>(writers.keySet());
    names.addAll(blobs.keySet());
    for (String name : names) {
      if (name.startsWith(prefix)) {
        remove(name);
      }
    }
  }

  @Override
  public @Nullable ByteBuffer answer(ByteBuffer request, boolean mayBlock) throws IOException {
    long offset = request.getLong();
    String name = UTF_8.decode(request).toString();
    Blob blob = find(name);
    if (!mayBlock && !blob.isInMemory()) {
      return null;
    }
    try (InputStream bytes = open(name, blob)) {
      long size = blob.size();
      if (offset < 0 || offset > size) {
        throw new EOFException("The blob " + name + " has no byte " + offset + ".");
      }
      int length = (int) Math.min(LARGEST_REPLY, size - offset);
      ByteBuffer reply = ByteBuffer.allocate(Long.BYTES + length).putLong(0, size);
      bytes.skipNBytes(offset);
      if (bytes.readNBytes(reply.array(), Long.BYTES, length) < length) {
        throw new EOFException("The blob " + name + " was cut short while it was being read.");
      }
      return reply;
    }
  }

  @Override
  public Payload payloadOf(ByteBuffer request) {
    request.position(request.position() + Long.BYTES);
    Blob blob = blobs.get(UTF_8.decode(request).toString());
    return blob == null ? Payload.OTHER : blob.payload();
  }

  private final class Writer extends OutputStream {
    private final String name;
    private final SpillingOutput output;
    private boolean ended;

    Writer(String name, SpillingOutput output) {
      this.name = name;
      this.output = output;
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
      if (ended) {
        throw new IOException(
            "The blob " + name + " was closed or removed while it was being written.");
      }
      try {
        output.write(bytes, offset, length);
      } catch (IOException | RuntimeException | Error e) {
        abandon();
        throw e;
      }
    }

    @Override
    public synchronized void close() throws IOException {
      try {
        if (!ended) {
          put(name, new Blob.Stored(output.finish()));
        }
      } finally {
        abandon();
      }
    }

    synchronized void abandon() {
      ended = true;
      output.close();
      writers.remove(name, this);
    }
  }
}
