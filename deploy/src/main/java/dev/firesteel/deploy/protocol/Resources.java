package dev.firesteel.deploy.protocol;

/** What a Worker offers, or an executor takes. */
public record Resources(int cores, int memoryMiB) {
  public Resources plus(Resources other) {
    return new Resources(cores + other.cores, memoryMiB + other.memoryMiB);
  }

  public Resources minus(Resources other) {
    return new Resources(cores - other.cores, memoryMiB - other.memoryMiB);
  }

  public boolean covers(Resources other) {
    return cores >= other.cores && memoryMiB >= other.memoryMiB;
  }

  @Override
  public String toString() {
    return cores + (cores == 1 ? " core and " : " cores and ") + memoryMiB + " MiB";
  }
}
