#pragma once

namespace grouser {

/// Makes the process end with a message, in place of taking more memory than this.
void limitMemory(double megabytes);

}  // namespace grouser
