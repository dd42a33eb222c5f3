package dev.firesteel.core.env;

import dev.firesteel.core.data.compression.Compressor;
import dev.firesteel.core.data.compression.Payload;
import dev.firesteel.core.data.compression.Piece;
import dev.firesteel.core.data.storage.BlockManager;
import dev.firesteel.core.data.storage.BlockTransfer;
import dev.firesteel.core.data.task.PermanentFailure;
import dev.firesteel.core.scheduler.Parcel;
import dev.firesteel.core.scheduler.ResultLimit;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Packs and opens {@link Parcel}s, keeping the large ones as blobs of this process. */
public final class Parcels {
  private final BlockManager blocks;
  private final BlockTransfer transfer;
  private final int largestMessage;
  private final AtomicLong nextId = new AtomicLong();

  /** Writes a parcel's content. */
  public interface Content {
    void writeTo(OutputStream sink) throws IOException;
  }

  Parcels(BlockManager blocks, BlockTransfer transfer, int largestMessage) {
    this.largestMessage = largestMessage;
    this.blocks = blocks;
    this.transfer = transfer;
  }

  /**
   * Content of up to {@code inlineLimit} bytes stays in the parcel. Past {@code limit}, the job's
   * results are too large.
   */
  public Parcel pack(long inlineLimit, long limit, Content content) throws IOException {
    Packer packer = new Packer(inlineLimit, limit);
    boolean packed = false;
    try {
      content.writeTo(packer);
      Parcel parcel = packer.finish();
      packed = true;
      return parcel;
    } finally {
      if (!packed && packer.blobName != null) {
        blocks.removeBlob(packer.blobName);
      }
    }
  }

  private Parcel inMessage(byte[] content) {
    if (content.length < Compressor.SMALLEST_PIECE) {
      return new Parcel.Inline(content);
    }
    Piece piece = transfer.forControlMessage(content);
    if (!piece.isCompressed()) {
      return new Parcel.Inline(content);
    }
    byte[] bytes = new byte[piece.bytes().remaining()];
    piece.bytes().get(bytes);
    return new Parcel.Compressed(piece.codec(), bytes, content.length);
  }

  public Parcel packOnDisk(Parcel parcel) throws IOException {
    String name = "parcel-" + nextId.getAndIncrement();
    try (InputStream content = open(parcel);
        OutputStream blob = blocks.createBlobOnDisk(name)) {
      content.transferTo(blob);
    }
    return new Parcel.Stored(transfer.id(), name, parcel.size());
  }

  public InputStream open(Parcel parcel) throws IOException {
    if (parcel instanceof Parcel.Compressed small) {
      Piece piece = new Piece(small.codec(), (int) small.size(), ByteBuffer.wrap(small.bytes()));
      return new ByteArrayInputStream(piece.expand(largestMessage).array());
    }
    return parcel instanceof Parcel.Stored stored
        ? blocks.openBlob(stored.holder(), stored.name())
        : new ByteArrayInputStream(((Parcel.Inline) parcel).bytes());
  }

  /** Frees a parcel that this process packed. */
  public void discard(Parcel parcel) {
    if (parcel instanceof Parcel.Stored stored) {
      blocks.removeBlob(stored.name());
    }
  }

  private final class Packer extends OutputStream {
    private final long inlineLimit;
    private final long limit;
    private final ByteArrayOutputStream head = new ByteArrayOutputStream();
    private OutputStream sink = head;
    private @Nullable String blobName;
    private long size;

    Packer(long inlineLimit, long limit) {
      this.inlineLimit = inlineLimit;
      this.limit = limit;
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      size += length;
      if (size > limit) {
        throw new PermanentFailure(new ResultLimit(limit).exceededBy(size));
      }
      if (blobName == null && size > inlineLimit) {
        blobName = "parcel-" + nextId.getAndIncrement();
        sink = blocks.createBlob(blobName, Payload.OTHER);
        head.writeTo(sink);
      }
      sink.write(bytes, offset, length);
    }

    Parcel finish() throws IOException {
      sink.close();
      return blobName == null
          ? inMessage(head.toByteArray())
          : new Parcel.Stored(transfer.id(), blobName, size);
    }
  }
}
