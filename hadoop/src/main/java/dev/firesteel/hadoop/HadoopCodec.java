package dev.firesteel.hadoop;

import dev.firesteel.core.data.io.FileCodec;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.util.ReflectionUtils;

/** One of Hadoop's compression codecs, as the engine's own readers and writers use it. */
record HadoopCodec(String className, String suffix, FrozenConfiguration configuration)
    implements FileCodec {

  static HadoopCodec named(String className, FrozenConfiguration configuration) {
    String suffix = requireUsable(className, configuration.shared()).getDefaultExtension();
    return new HadoopCodec(className, suffix, configuration);
  }

  /** Refuses a codec that cannot run here, such as one that lacks its native library. */
  static CompressionCodec requireUsable(String className, Configuration configuration) {
    try {
      CompressionCodec codec = create(className, configuration);
      codec.getDecompressorType();
      return codec;
    } catch (IOException | RuntimeException | LinkageError e) {
      throw new IllegalArgumentException(
          "The codec "
              + className
              + " cannot run: "
              + e
              + ". Add its jars or its native library to the driver and the executors, or use another codec.",
          e);
    }
  }

  @Override
  public OutputStream compress(OutputStream sink) throws IOException {
    return create(className, configuration.shared()).createOutputStream(sink);
  }

  @Override
  public InputStream decompress(InputStream stored) throws IOException {
    return FramedInput.decode(create(className, configuration.shared()), stored);
  }

  private static CompressionCodec create(String className, Configuration configuration)
      throws IOException {
    try {
      return ReflectionUtils.newInstance(
          configuration.getClassByName(className).asSubclass(CompressionCodec.class),
          configuration);
    } catch (ClassNotFoundException e) {
      throw new IOException(className + " is not on the class path", e);
    }
  }
}
