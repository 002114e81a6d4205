ned: [kernel.ned]
