serve:
	true
