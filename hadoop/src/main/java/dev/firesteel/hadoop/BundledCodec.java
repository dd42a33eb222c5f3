package dev.firesteel.hadoop;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionInputStream;
import org.apache.hadoop.io.compress.CompressionOutputStream;
import org.apache.hadoop.io.compress.Compressor;
import org.apache.hadoop.io.compress.Decompressor;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZInputStream;
import org.tukaani.xz.XZOutputStream;

/** A codec for whole files that Hadoop lacks, or has only with its native library. */
abstract class BundledCodec implements CompressionCodec {
  private static final String LIST = "io.compression.codecs";
  private static final String NATIVE_ZSTANDARD = "org.apache.hadoop.io.compress.ZStandardCodec";

  static final class Zstandard extends BundledCodec {
    /** As {@code zstd --long=31} writes. Memory is taken only for the window that a file has. */
    private static final int MAX_WINDOW_BITS = 31;

    @Override
    public String getDefaultExtension() {
      return ".zst";
    }

    @Override
    InputStream decoder(InputStream stored) throws IOException {
      return new ZstdInputStreamNoFinalizer(stored).setLongMax(MAX_WINDOW_BITS);
    }

    @Override
    OutputStream encoder(OutputStream sink) throws IOException {
      return new ZstdOutputStreamNoFinalizer(sink).setChecksum(true);
    }
  }

  static final class Xz extends BundledCodec {
    @Override
    public String getDefaultExtension() {
      return ".xz";
    }

    @Override
    InputStream decoder(InputStream stored) throws IOException {
      return new XZInputStream(stored);
    }

    @Override
    OutputStream encoder(OutputStream sink) throws IOException {
      return new XZOutputStream(sink, new LZMA2Options());
    }
  }

  /** Lets a file's suffix select these. A codec that the program has listed for it still wins. */
  static void listIn(Configuration configuration) {
    List<String> names = new ArrayList<>(List.of(Zstandard.class.getName(), Xz.class.getName()));
    configuration.getTrimmedStringCollection(LIST).forEach(name -> names.add(standInFor(name)));
    configuration.set(LIST, String.join(",", names));
  }

  static String standInFor(String className) {
    return className.equals(NATIVE_ZSTANDARD) ? Zstandard.class.getName() : className;
  }

  abstract InputStream decoder(InputStream stored) throws IOException;

  abstract OutputStream encoder(OutputStream sink) throws IOException;

  @Override
  public CompressionInputStream createInputStream(InputStream stored) throws IOException {
    return new Decoding(stored, decoder(stored));
  }

  @Override
  public CompressionInputStream createInputStream(InputStream stored, Decompressor none)
      throws IOException {
    return createInputStream(stored);
  }

  @Override
  public CompressionOutputStream createOutputStream(OutputStream sink) throws IOException {
    return new Encoding(sink, encoder(CloseShieldOutputStream.wrap(sink)));
  }

  @Override
  public CompressionOutputStream createOutputStream(OutputStream sink, Compressor none)
      throws IOException {
    return createOutputStream(sink);
  }

  @Override
  public @Nullable Class<? extends Compressor> getCompressorType() {
    return null;
  }

  @Override
  public @Nullable Compressor createCompressor() {
    return null;
  }

  @Override
  public @Nullable Class<? extends Decompressor> getDecompressorType() {
    return null;
  }

  @Override
  public @Nullable Decompressor createDecompressor() {
    return null;
  }

  private static final class Decoding extends CompressionInputStream {
    private final InputStream decoder;

    Decoding(InputStream stored, InputStream decoder) throws IOException {
      super(stored);
      this.decoder = decoder;
    }

    @Override
    public int read() throws IOException {
      return decoder.read();
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      return decoder.read(into, offset, length);
    }

    @Override
    public void resetState() {
      throw new UnsupportedOperationException("This codec reads only whole files");
    }

    @Override
    public void close() throws IOException {
      decoder.close();
    }
  }

  private static final class Encoding extends CompressionOutputStream {
    private final OutputStream encoder;

    Encoding(OutputStream sink, OutputStream encoder) {
      super(sink);
      this.encoder = encoder;
    }

    @Override
    public void write(int value) throws IOException {
      encoder.write(value);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      encoder.write(bytes, offset, length);
    }

    @Override
    public void finish() throws IOException {
      encoder.close();
    }

    @Override
    public void resetState() {
      throw new UnsupportedOperationException("This codec writes only whole files");
    }
  }
}
