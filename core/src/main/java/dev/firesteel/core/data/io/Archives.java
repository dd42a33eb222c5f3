package dev.firesteel.core.data.io;

import dev.firesteel.common.BulkInputStream;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.jspecify.annotations.Nullable;

/** Streams of gzip and bzip2, apart from {@link Compression} so that plain files load none. */
final class Archives {
  private static final int BUFFER_BYTES = 64 * 1024;

  private Archives() {}

  static InputStream reader(FileCodec compression, String path, InputStream stored) {
    return new Reader(compression, path, new BufferedInputStream(stored, BUFFER_BYTES));
  }

  static OutputStream writer(Compression compression, OutputStream sink) throws IOException {
    return compression == Compression.GZIP
        ? new GZIPOutputStream(sink, BUFFER_BYTES)
        : new BZip2CompressorOutputStream(new BufferedOutputStream(sink, BUFFER_BYTES));
  }

  static InputStream decoder(Compression compression, InputStream stored) throws IOException {
    // The JDK's gzip reader takes a damaged header of a later member for the end of the file.
    return compression == Compression.GZIP
        ? GzipCompressorInputStream.builder()
            .setInputStream(stored)
            .setDecompressConcatenated(true)
            .get()
        : new BZip2CompressorInputStream(stored, true);
  }

  /** Reads all members of an archive, and reports a decoder's failures as damage to the file. */
  private static final class Reader extends BulkInputStream {
    private final FileCodec compression;
    private final String path;
    private final InputStream stored;
    private @Nullable InputStream decoder;
    private @Nullable CorruptFileException damage;

    Reader(FileCodec compression, String path, InputStream stored) {
      this.compression = compression;
      this.path = path;
      this.stored = stored;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      if (damage != null) {
        throw damage;
      }
      long before = decodedBytes();
      try {
        if (decoder == null) {
          decoder = compression.decompress(stored);
        }
        return decoder.read(into, offset, length);
      } catch (FileSystemException e) {
        throw e;
      } catch (IOException e) {
        String reason = e instanceof EOFException ? "it is cut short" : e.getMessage();
        damage =
            new CorruptFileException(
                path, "it is not a sound " + compression.suffix() + " archive (" + reason + ")", e);
        // What precedes the damage comes out first, for those who ignore corrupt files.
        int salvaged = (int) (decodedBytes() - before);
        if (salvaged == 0) {
          throw damage;
        }
        return salvaged;
      }
    }

    @Override
    public void close() throws IOException {
      (decoder == null ? stored : decoder).close();
    }

    private long decodedBytes() {
      return decoder instanceof CompressorInputStream counting ? counting.getBytesRead() : 0;
    }
  }
}
