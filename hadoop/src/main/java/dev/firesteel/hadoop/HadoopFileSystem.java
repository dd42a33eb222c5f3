package dev.firesteel.hadoop;

import dev.firesteel.core.data.io.FileStatus;
import dev.firesteel.core.data.io.FileStatus.Kind;
import dev.firesteel.core.data.io.FileSystem;
import dev.firesteel.core.data.io.InputFile;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.commons.io.output.ProxyOutputStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.jspecify.annotations.Nullable;

/**
 * One of Hadoop's file systems behind the engine's interface. The client comes from Hadoop's own
 * cache, which the program shares and may close at any time, so it is looked up for each call.
 */
final class HadoopFileSystem implements FileSystem {
  private static final long serialVersionUID = 1L;

  private final String root;
  private final FrozenConfiguration configuration;

  /** Kept only if the cache is turned off, when each look-up would make a new client. */
  private transient volatile org.apache.hadoop.fs.@Nullable FileSystem uncached;

  private HadoopFileSystem(String root, FrozenConfiguration configuration) {
    this.root = root;
    this.configuration = configuration;
  }

  static HadoopFileSystem of(Path path, FrozenConfiguration configuration) {
    URI uri = path.toUri();
    Connectors.require(path, configuration.shared());
    return new HadoopFileSystem(
        new Path(uri.getScheme(), uri.getAuthority(), "/").toString(), configuration);
  }

  /** Stores without blocks say "localhost", which is no nearer than any other host. */
  static List<String> realHosts(String @Nullable [] hosts) {
    List<String> real = new ArrayList<>();
    if (hosts != null) {
      for (String host : hosts) {
        if (host != null && !host.equals("localhost")) {
          real.add(host);
        }
      }
    }
    return real;
  }

  @Override
  public String qualify(String path) {
    try {
      return client().makeQualified(new Path(path)).toString();
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  @Override
  public Optional<FileStatus> status(String path) throws IOException {
    try {
      return Optional.of(describe(client().getFileStatus(new Path(path))));
    } catch (FileNotFoundException e) {
      return Optional.empty();
    } catch (IllegalArgumentException e) {
      throw new FileSystemException(path, null, e.getMessage());
    }
  }

  @Override
  public List<FileStatus> list(String folder, Predicate<String> wantedName) throws IOException {
    List<FileStatus> found = new ArrayList<>();
    for (org.apache.hadoop.fs.FileStatus entry : client().listStatus(new Path(folder))) {
      if (wantedName.test(entry.getPath().getName())) {
        found.add(describe(entry));
      }
    }
    return found;
  }

  @Override
  public List<Block> blocks(InputFile file) throws IOException {
    // Given a status, an object store answers without a request.
    var status =
        new org.apache.hadoop.fs.FileStatus(
            file.size(), false, 1, file.blockSize(), 0, new Path(file.path()));
    List<Block> blocks = new ArrayList<>();
    for (BlockLocation block : client().getFileBlockLocations(status, 0, file.size())) {
      long start = block.getOffset();
      blocks.add(new Block(start, start + block.getLength(), realHosts(block.getHosts())));
    }
    return blocks;
  }

  @Override
  public InputStream open(String file, long offset) throws IOException {
    FSDataInputStream stream;
    try {
      stream = client().open(new Path(file));
    } catch (FileNotFoundException e) {
      throw new NoSuchFileException(file, null, e.getMessage());
    }
    try {
      if (offset > 0) {
        stream.seek(offset);
      }
      return stream;
    } catch (IOException e) {
      stream.close();
      throw e;
    }
  }

  @Override
  public OutputStream create(String file) throws IOException {
    Path path = new Path(file);
    try {
      if (client() instanceof DistributedFileSystem hdfs) {
        return new VisibleWhenFlushed(hdfs.createFile(path).overwrite(false).build());
      }
      // Other stores would make the folder again.
      client().getFileStatus(path.getParent());
      return new VisibleWhenFlushed(client().create(path, false));
    } catch (FileNotFoundException e) {
      throw new NoSuchFileException(file, null, e.getMessage());
    } catch (org.apache.hadoop.fs.FileAlreadyExistsException e) {
      throw new FileAlreadyExistsException(file);
    }
  }

  @Override
  public OutputStream create(String file, Set<PosixFilePermission> permissions) throws IOException {
    OutputStream stream = create(file);
    try {
      client()
          .setPermission(
              new Path(file),
              FsPermission.valueOf("-" + PosixFilePermissions.toString(permissions)));
      return stream;
    } catch (IOException e) {
      stream.close();
      throw e;
    }
  }

  @Override
  public void createFolder(String folder) throws IOException {
    Path path = new Path(folder);
    if (client().exists(path)) {
      throw new FileAlreadyExistsException(folder);
    }
    if (client() instanceof DistributedFileSystem hdfs) {
      createExclusively(hdfs, path);
    } else if (!client().mkdirs(path)) {
      throw new IOException("The file system refused to make " + folder);
    }
  }

  @Override
  public void move(String from, String to) throws IOException {
    if (!client().rename(new Path(from), new Path(to))) {
      throw new IOException("The file system refused to rename " + from + " to " + to);
    }
  }

  @Override
  public void delete(String path) throws IOException {
    if (!client().delete(new Path(path), true) && client().exists(new Path(path))) {
      throw new IOException("The file system refused to delete " + path);
    }
  }

  @Override
  public String toString() {
    return root;
  }

  /** Making a folder succeeds for every caller, and renaming one into place for only one. */
  private static void createExclusively(DistributedFileSystem hdfs, Path folder)
      throws IOException {
    Path draft = new Path(folder.getParent(), "." + UUID.randomUUID());
    hdfs.mkdirs(draft);
    try {
      hdfs.rename(draft, folder, Options.Rename.NONE);
    } catch (IOException e) {
      hdfs.delete(draft, false);
      throw e instanceof org.apache.hadoop.fs.FileAlreadyExistsException
          ? new FileAlreadyExistsException(folder.toString())
          : e;
    }
  }

  private static FileStatus describe(org.apache.hadoop.fs.FileStatus status) {
    Kind kind =
        status.isDirectory()
            ? Kind.FOLDER
            : status.isFile() && status.getLen() >= 0 ? Kind.FILE : Kind.OTHER;
    long blockSize =
        status.getBlockSize() > 0 ? status.getBlockSize() : FileStatus.DEFAULT_BLOCK_BYTES;
    return new FileStatus(
        status.getPath().toString(), kind, status.getLen(), blockSize, versionOf(status));
  }

  /** An object store gives times with another precision in a listing than for one file. */
  private static long versionOf(org.apache.hadoop.fs.FileStatus status) {
    return status instanceof EtagSource source && source.getEtag() != null
        ? source.getEtag().replace("\"", "").hashCode()
        : status.getModificationTime();
  }

  private org.apache.hadoop.fs.FileSystem client() throws IOException {
    org.apache.hadoop.fs.FileSystem client = uncached;
    if (client == null) {
      Path path = new Path(root);
      client = path.getFileSystem(configuration.shared());
      if (configuration
          .shared()
          .getBoolean("fs." + path.toUri().getScheme() + ".impl.disable.cache", false)) {
        uncached = client;
      }
    }
    return client;
  }

  /** Hadoop's own {@code flush} keeps the bytes from readers. */
  private static final class VisibleWhenFlushed extends ProxyOutputStream {
    private final FSDataOutputStream stream;
    private boolean closed;

    VisibleWhenFlushed(FSDataOutputStream stream) {
      super(stream);
      this.stream = stream;
    }

    @Override
    public void flush() throws IOException {
      if (!closed && stream.hasCapability(StreamCapabilities.HSYNC)) {
        stream.hflush();
      }
    }

    @Override
    public void close() throws IOException {
      if (!closed) {
        closed = true;
        stream.close();
      }
    }
  }
}
