"""What goals are made of: shopping, catching, training and using the PC."""
