/** Long checks of size and endurance, on a real local cluster. They are run by hand. */
package dev.firesteel.dev.scale;
