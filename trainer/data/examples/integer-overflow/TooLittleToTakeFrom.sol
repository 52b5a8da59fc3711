// SPDX-License-Identifier: MIT
// A caller gives less than the fee that is taken off, or takes more than their own record though less than the total.
pragma solidity ^0.8.24;

interface IToken {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function mint(address to, uint256 amount) external;
    function burn(address from, uint256 amount) external;
}

contract FlatFees {
    address public immutable admin = msg.sender;
    IToken public asset;
    IToken public receipt;
    uint256 public fee;
    uint256 public rate;
    mapping(address => uint256) public credit;

    function setFees(uint256 newFee, uint256 newRate) external {
        require(msg.sender == admin && newRate <= 500);
        (fee, rate) = (newFee, newRate);
    }

    function bridgeIn(uint256 amount) external {
        require(asset.transferFrom(msg.sender, address(this), amount));
        unchecked { receipt.mint(msg.sender, amount - fee); } // want integer-overflow
    }

    function deposit(uint256 amount) external {
        require(amount > 0 && asset.transferFrom(msg.sender, address(this), amount));
        uint256 net;
        unchecked { net = amount - fee; } // want integer-overflow
        credit[msg.sender] += net;
    }

    function topUp() external payable {
        uint256 net;
        unchecked { net = msg.value - fee; } // want integer-overflow
        credit[msg.sender] += net;
    }

    function bridgeInAboveFee(uint256 amount) external {
        require(amount > fee && asset.transferFrom(msg.sender, address(this), amount));
        unchecked { receipt.mint(msg.sender, amount - fee); }
    }

    function bridgeInAboveMinimum(uint256 amount) external {
        require(amount >= 1 ether && asset.transferFrom(msg.sender, address(this), amount));
        unchecked { receipt.mint(msg.sender, amount - fee); }
    }

    function forward(address to, uint256 amount) external {
        require(asset.transferFrom(msg.sender, address(this), amount));
        unchecked { require(asset.transfer(to, amount - fee)); }
    }

    function buy(uint32 count) external payable {
        unchecked {
            uint256 due = uint256(count) * 1 ether + fee;
            require(msg.value == due);
            uint256 cut = uint256(count) * 1 ether * rate / 10_000 + fee;
            credit[admin] += due - cut;
        }
        receipt.mint(msg.sender, count);
    }
}

contract SharedLimits {
    IToken public asset;
    IToken public receipt;
    uint256 public total;
    mapping(address => uint256) public staked;
    mapping(address => uint256) public principal;
    mapping(uint256 => uint256) public poolTotal;
    mapping(uint256 => mapping(address => uint256)) public inPool;

    function stake(uint256 pool, uint256 amount) external {
        require(asset.transferFrom(msg.sender, address(this), amount));
        staked[msg.sender] += amount;
        principal[msg.sender] += amount;
        inPool[pool][msg.sender] += amount;
        poolTotal[pool] += amount;
        total += amount;
    }

    function leave(uint256 amount) external {
        require(amount <= total);
        unchecked { staked[msg.sender] -= amount; } // want integer-overflow
        total -= amount;
        require(asset.transfer(msg.sender, amount));
    }

    function leavePool(uint256 pool, uint256 amount) external {
        poolTotal[pool] -= amount;
        unchecked { inPool[pool][msg.sender] -= amount; } // want integer-overflow
        require(asset.transfer(msg.sender, amount));
    }

    function leaveWithinFunds(uint256 amount) external {
        total -= amount;
        unchecked { staked[msg.sender] -= amount; } // want integer-overflow
        receipt.mint(msg.sender, amount);
    }

    function leaveOwn(uint256 amount) external {
        require(amount <= staked[msg.sender]);
        unchecked { principal[msg.sender] -= amount; }
        staked[msg.sender] -= amount;
        require(asset.transfer(msg.sender, amount));
    }

    function leaveByBurning(uint256 amount) external {
        receipt.burn(msg.sender, amount);
        unchecked { principal[msg.sender] -= amount; }
        require(asset.transfer(msg.sender, amount));
    }

    function leaveInWholeLots(uint256 amount) external {
        staked[msg.sender] -= amount;
        uint256 dust;
        unchecked { dust = amount - amount / 1e12 * 1e12; }
        total -= dust;
    }
}
