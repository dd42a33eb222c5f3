package dev.firesteel.hadoop;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.hadoop.io.compress.BlockDecompressorStream;
import org.apache.hadoop.io.compress.CompressionCodec;

/**
 * The stored bytes under a codec. Hadoop's decoder for Snappy and LZ4 takes a file that ends inside
 * a frame for a whole one. It reads lengths byte by byte and data in bulk, which shows where the
 * file ended.
 */
final class FramedInput extends ProxyInputStream {
  private int lengthBytes;
  private boolean promisesData;
  private boolean cutShort;

  private FramedInput(InputStream stored) {
    super(stored);
  }

  static InputStream decode(CompressionCodec codec, InputStream stored) throws IOException {
    FramedInput frames = new FramedInput(stored);
    InputStream decoder = codec.createInputStream(frames);
    if (decoder.getClass() != BlockDecompressorStream.class) {
      return decoder;
    }
    return new ProxyInputStream(decoder) {
      @Override
      protected void afterRead(int count) throws IOException {
        if (count < 0 && frames.cutShort) {
          throw new EOFException();
        }
      }
    };
  }

  @Override
  public int read() throws IOException {
    int value = in.read();
    if (value < 0) {
      cutShort |= promisesData || lengthBytes % Integer.BYTES != 0;
    } else {
      lengthBytes++;
      promisesData |= value != 0;
    }
    return value;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int count = in.read(into, offset, length);
    cutShort |= count < 0;
    lengthBytes = 0;
    promisesData = false;
    return count;
  }
}
