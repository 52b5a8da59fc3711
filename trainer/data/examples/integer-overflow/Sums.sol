// SPDX-License-Identifier: MIT
// Sums that nothing checks by itself.
pragma solidity ^0.8.24;

interface IToken {
    function transferFrom(address, address, uint256) external returns (bool);
    function transfer(address, uint256) external returns (bool);
}

contract Envelope {
    IToken public immutable asset;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => uint256) public nonces;

    constructor(IToken a) {
        asset = a;
    }

    function unwrap(uint256 amount) external {
        totalSupply -= amount;
        unchecked {
            balanceOf[msg.sender] -= amount; // want integer-overflow
        }
        require(asset.transfer(msg.sender, amount));
    }

    function wrapMany(address[] calldata to, uint256[] calldata amounts) external {
        uint256 sum;
        for (uint256 i; i < to.length; ) {
            balanceOf[to[i]] += amounts[i];
            unchecked {
                sum += amounts[i]; // want integer-overflow
                ++i;
            }
        }
        totalSupply += sum;
        require(asset.transferFrom(msg.sender, address(this), sum));
    }

    function wrapAll(address[] calldata to, uint256[] calldata amounts) external {
        uint256 sum;
        for (uint256 i; i < to.length; ) {
            balanceOf[to[i]] += amounts[i];
            sum += amounts[i];
            unchecked {
                ++i;
            }
        }
        totalSupply += sum;
        require(asset.transferFrom(msg.sender, address(this), sum));
    }

    function wrapSmall(address[] calldata to, uint96[] calldata amounts) external {
        uint256 sum;
        for (uint256 i; i < to.length; i++) {
            balanceOf[to[i]] += amounts[i];
            unchecked {
                sum += amounts[i];
            }
        }
        totalSupply += sum;
        require(asset.transferFrom(msg.sender, address(this), sum));
    }

    function wrapLots(uint256 lots) external {
        uint256 cost;
        unchecked {
            cost = lots * 1e6; // want integer-overflow
        }
        require(asset.transferFrom(msg.sender, address(this), cost));
        totalSupply += lots;
        balanceOf[msg.sender] += lots;
    }

    function skip(uint256 count) external {
        unchecked {
            nonces[msg.sender] += count; // want integer-overflow
        }
    }

    function jump(uint256 count) external {
        require(count < 256);
        unchecked {
            nonces[msg.sender] += count;
        }
    }
}

contract Wrapper {
    IToken public immutable asset;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => uint256) public nonces;
    uint256 public nextId;
    mapping(uint256 => address) public receipts;

    constructor(IToken a) {
        asset = a;
    }

    function wrap(uint256 amount) external {
        require(asset.transferFrom(msg.sender, address(this), amount));
        totalSupply += amount;
        unchecked {
            balanceOf[msg.sender] += amount;
        }
    }

    function unwrap(uint256 amount) external {
        balanceOf[msg.sender] -= amount;
        unchecked {
            totalSupply -= amount;
        }
        require(asset.transfer(msg.sender, amount));
    }

    function transfer(address to, uint256 amount) external {
        balanceOf[msg.sender] -= amount;
        unchecked {
            balanceOf[to] += amount;
        }
    }

    function cancel() external {
        unchecked {
            nonces[msg.sender]++;
        }
    }

    function receipt() external returns (uint256 id) {
        unchecked {
            id = ++nextId;
        }
        receipts[id] = msg.sender;
    }
}

contract Deposits {
    IToken public immutable asset;
    mapping(address => uint256) public stored;

    constructor(IToken a) {
        asset = a;
    }

    function store(uint256 amount) external {
        require(asset.transferFrom(msg.sender, address(this), amount));
        unchecked {
            stored[msg.sender] += amount;
        }
    }
}
