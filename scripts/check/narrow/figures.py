def check(c, update): print({k:(v.cycles,v.saving_cycles,v.stack,v.ram) for k,v in c.items()}); return []
