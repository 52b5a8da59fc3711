// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

interface IERC721 {
    function ownerOf(uint256 id) external view returns (address);
    function balanceOf(address account) external view returns (uint256);
}

contract TermDeposits {
    struct Deposit { uint256 amount; uint256 start; uint256 term; uint256 paid; bool closed; }

    IERC20 token;
    uint256 totalStaked;
    uint256 rate;
    mapping(address => Deposit[]) deposits;

    function open(uint256 amount, uint256 term) external {
        require(token.transferFrom(msg.sender, address(this), amount));
        deposits[msg.sender].push(Deposit(amount, block.timestamp, term, 0, false));
        totalStaked += amount;
    }

    function closeCopy(uint256 index) external {
        Deposit memory deposit = deposits[msg.sender][index];
        require(!deposit.closed && block.timestamp >= deposit.start + deposit.term);
        deposit.closed = true;
        totalStaked -= deposit.amount;
        require(token.transfer(msg.sender, deposit.amount)); // want double-credit
    }

    function closeUntested(uint256 index) external {
        Deposit storage deposit = deposits[msg.sender][index];
        require(block.timestamp >= deposit.start + deposit.term);
        deposit.closed = true;
        totalStaked -= deposit.amount;
        require(token.transfer(msg.sender, deposit.amount + deposit.amount * rate / 100)); // want double-credit
    }

    function close(uint256 index) external {
        Deposit storage deposit = deposits[msg.sender][index];
        require(!deposit.closed && block.timestamp >= deposit.start + deposit.term);
        deposit.closed = true;
        require(token.transfer(msg.sender, deposit.amount));
    }

    function closeAll() external {
        uint256 total;
        for (uint256 i; i < deposits[msg.sender].length; i++) {
            Deposit storage deposit = deposits[msg.sender][i];
            if (block.timestamp >= deposit.start + deposit.term) {
                total += deposit.amount;
                deposit.closed = true;
            }
        }
        require(token.transfer(msg.sender, total)); // want double-credit
    }

    function interestOverwritten(uint256 index) external {
        Deposit storage deposit = deposits[msg.sender][index];
        uint256 due = deposit.amount * (block.timestamp - deposit.start) * rate / 1e18 - deposit.paid;
        deposit.paid = due;
        require(token.transfer(msg.sender, due)); // want double-credit
    }

    function interest(uint256 index) external {
        Deposit storage deposit = deposits[msg.sender][index];
        uint256 earned = deposit.amount * (block.timestamp - deposit.start) * rate / 1e18;
        uint256 due = earned - deposit.paid;
        deposit.paid = earned;
        require(token.transfer(msg.sender, due));
    }

    function interestNotNetted(uint256 index) external {
        Deposit storage deposit = deposits[msg.sender][index];
        uint256 due = deposit.amount * (block.timestamp - deposit.start) * rate / 1e18;
        require(due > 0);
        deposit.paid += due;
        require(token.transfer(msg.sender, due)); // want double-credit
    }
}

contract Chef {
    struct User { uint256 amount; uint256 debt; uint256 since; }

    IERC20 stake;
    IERC20 reward;
    uint256 perShare;
    uint256 updatedAt;
    mapping(address => User) users;
    mapping(address => uint256) owed;

    function update() public {
        perShare += (block.timestamp - updatedAt) * 1e12 / stake.balanceOf(address(this));
        updatedAt = block.timestamp;
    }

    function pay(address to, uint256 amount) private {
        uint256 held = reward.balanceOf(address(this));
        require(reward.transfer(to, amount > held ? held : amount));
    }

    function depositSkipsDebt(uint256 amount) external {
        User storage user = users[msg.sender];
        update();
        pay(msg.sender, user.amount * perShare / 1e12 - user.debt); // want double-credit
        if (amount > 0) {
            require(stake.transferFrom(msg.sender, address(this), amount));
            user.amount += amount;
            user.debt = user.amount * perShare / 1e12;
        }
    }

    function deposit(uint256 amount) external {
        User storage user = users[msg.sender];
        update();
        pay(msg.sender, user.amount * perShare / 1e12 - user.debt);
        if (amount > 0) {
            require(stake.transferFrom(msg.sender, address(this), amount));
            user.amount += amount;
        }
        user.debt = user.amount * perShare / 1e12;
    }

    function harvestForOther(address account) external {
        update();
        pay(account, users[account].amount * perShare / 1e12 - users[account].debt); // want double-credit
        users[msg.sender].debt = users[account].amount * perShare / 1e12;
    }

    function harvestFor(address account) external {
        update();
        pay(account, users[account].amount * perShare / 1e12 - users[account].debt);
        users[account].debt = users[account].amount * perShare / 1e12;
    }

    function sendOwed(address to) external {
        pay(to, owed[msg.sender]); // want double-credit
        owed[to] = 0;
    }

    function sendAllOwed(address to) external {
        pay(to, owed[msg.sender]);
        owed[msg.sender] = 0;
    }

    function accrue() external {
        owed[msg.sender] += users[msg.sender].amount * (block.timestamp - users[msg.sender].since); // want double-credit
    }

    function flee() external {
        User storage user = users[msg.sender];
        require(stake.transfer(msg.sender, user.amount)); // want double-credit
        user.debt = 0;
    }

    function takeSome(uint256 amount) external {
        require(amount <= users[msg.sender].amount);
        users[msg.sender].since = block.timestamp;
        require(stake.transfer(msg.sender, amount)); // want double-credit
    }
}

contract Book {
    enum Status { Open, Filled, Cancelled }
    struct Order { address maker; uint256 amount; Status status; }

    IERC20 token;
    uint256 count;
    mapping(uint256 => Order) orders;

    function place(uint256 amount) external {
        require(token.transferFrom(msg.sender, address(this), amount));
        orders[++count] = Order(msg.sender, amount, Status.Open);
    }

    function cancelAnyStatus(uint256 id) external {
        Order storage order = orders[id];
        require(order.maker == msg.sender);
        order.status = Status.Cancelled;
        require(token.transfer(msg.sender, order.amount)); // want double-credit
    }

    function cancelUnlessFilled(uint256 id) external {
        Order storage order = orders[id];
        require(order.maker == msg.sender && order.status != Status.Filled);
        order.status = Status.Cancelled;
        require(token.transfer(order.maker, order.amount)); // want double-credit
    }

    function cancel(uint256 id) external {
        Order storage order = orders[id];
        require(order.maker == msg.sender && order.status == Status.Open);
        order.status = Status.Cancelled;
        require(token.transfer(order.maker, order.amount));
    }

    function cancelOnce(uint256 id) external {
        Order storage order = orders[id];
        require(order.maker == msg.sender && order.status != Status.Filled && order.status != Status.Cancelled);
        order.status = Status.Cancelled;
        require(token.transfer(order.maker, order.amount));
    }

    function cancelMany(uint256[] calldata ids) external {
        uint256 total;
        for (uint256 i; i < ids.length; i++) {
            require(orders[ids[i]].maker == msg.sender && orders[ids[i]].status == Status.Open);
            total += orders[ids[i]].amount;
        }
        require(token.transfer(msg.sender, total)); // want double-credit
        for (uint256 i; i < ids.length; i++) orders[ids[i]].status = Status.Cancelled;
    }
}

contract HolderRewards {
    IERC20 reward;
    IERC20 shares;
    IERC721 passes;
    uint256 perPass;
    uint256 start;
    mapping(uint256 => bool) used;
    mapping(uint256 => uint256) claimedAt;
    mapping(address => uint256) received;

    function claimForPass(uint256 id) external {
        require(passes.ownerOf(id) == msg.sender);
        used[id] = true;
        require(reward.transfer(msg.sender, perPass)); // want double-credit
    }

    function claimOnce(uint256 id) external {
        require(passes.ownerOf(id) == msg.sender && !used[id]);
        used[id] = true;
        require(reward.transfer(msg.sender, perPass));
    }

    function claimForPasses(uint256[] calldata ids) external {
        for (uint256 i; i < ids.length; i++) require(passes.ownerOf(ids[i]) == msg.sender && !used[ids[i]]);
        require(reward.transfer(msg.sender, perPass * ids.length)); // want double-credit
        for (uint256 i; i < ids.length; i++) used[ids[i]] = true;
    }

    function claimEach(uint256[] calldata ids) external {
        for (uint256 i; i < ids.length; i++) {
            require(passes.ownerOf(ids[i]) == msg.sender && !used[ids[i]]);
            used[ids[i]] = true;
        }
        require(reward.transfer(msg.sender, perPass * ids.length));
    }

    function claimSince(uint256 id) external {
        require(passes.ownerOf(id) == msg.sender);
        require(reward.transfer(msg.sender, (block.timestamp - claimedAt[id]) * perPass)); // want double-credit
    }

    function claimByShares() external {
        uint256 amount = shares.balanceOf(msg.sender) * perPass / 1e18;
        received[msg.sender] += amount;
        require(reward.transfer(msg.sender, amount)); // want double-credit
    }

    function claimAsHolder() external {
        require(passes.balanceOf(msg.sender) > 0);
        require(reward.transfer(msg.sender, perPass)); // want double-credit
    }

    function redeemWithoutBurning(uint256 amount) external {
        require(shares.balanceOf(msg.sender) >= amount);
        require(reward.transfer(msg.sender, amount * perPass / 1e18)); // want double-credit
    }
}

contract PoolChef {
    struct Pool { IERC20 token; uint256 perShare; uint256 updatedAt; uint256 staked; }
    struct User { uint256 amount; uint256 debt; uint256 harvestedAt; }

    IERC20 reward;
    uint256 unpaid;
    Pool[] pools;
    mapping(uint256 => mapping(address => User)) users;

    function update(uint256 id) public {
        Pool storage pool = pools[id];
        if (block.number <= pool.updatedAt) return;
        pool.perShare += (block.number - pool.updatedAt) * 1e12 / pool.staked;
        pool.updatedAt = block.number;
    }

    function harvestWithoutDebt(uint256 id) external {
        update(id);
        User storage user = users[id][msg.sender];
        uint256 due = user.amount * pools[id].perShare / 1e12 - user.debt;
        user.harvestedAt = block.timestamp;
        require(due <= unpaid);
        unpaid -= due;
        require(reward.transfer(msg.sender, due)); // want double-credit
    }

    function harvestCopy(uint256 id) external {
        update(id);
        User memory user = users[id][msg.sender];
        uint256 due = user.amount * pools[id].perShare / 1e12 - user.debt;
        user.debt += due;
        if (due > 0) require(reward.transfer(msg.sender, due)); // want double-credit
    }

    function harvest(uint256 id) external {
        update(id);
        User storage user = users[id][msg.sender];
        uint256 due = user.amount * pools[id].perShare / 1e12 - user.debt;
        user.debt += due;
        require(reward.transfer(msg.sender, due));
    }

    function leaveLowersOnlyTotal(uint256 id, uint256 amount) external {
        update(id);
        require(users[id][msg.sender].amount >= amount);
        pools[id].staked -= amount;
        require(pools[id].token.transfer(msg.sender, amount)); // want double-credit
    }

    function leaveWithShare(uint256 id) external {
        uint256 amount = users[id][msg.sender].amount;
        uint256 share = pools[id].token.balanceOf(address(this)) * amount / pools[id].staked;
        pools[id].staked -= amount;
        require(pools[id].token.transfer(msg.sender, share)); // want double-credit
    }
}
