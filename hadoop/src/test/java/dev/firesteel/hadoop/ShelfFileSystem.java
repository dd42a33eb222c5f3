package dev.firesteel.hadoop;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/**
 * Local files under the scheme {@code shelf:}, in small blocks that each lie on a host of their
 * own.
 */
public final class ShelfFileSystem extends RawLocalFileSystem {
  static final int BLOCK_BYTES = 1000;

  @Override
  public URI getUri() {
    return URI.create("shelf:///");
  }

  @Override
  public String getScheme() {
    return "shelf";
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    FileStatus local = super.getFileStatus(path);
    return new FileStatus(
        local.getLen(), local.isDirectory(), 1, BLOCK_BYTES, 0, makeQualified(path));
  }

  @Override
  public BlockLocation[] getFileBlockLocations(FileStatus file, long start, long length) {
    List<BlockLocation> blocks = new ArrayList<>();
    for (long offset = 0; offset < file.getLen(); offset += BLOCK_BYTES) {
      String[] hosts = {"host-" + offset / BLOCK_BYTES};
      blocks.add(
          new BlockLocation(hosts, hosts, offset, Math.min(BLOCK_BYTES, file.getLen() - offset)));
    }
    return blocks.toArray(BlockLocation[]::new);
  }
}
