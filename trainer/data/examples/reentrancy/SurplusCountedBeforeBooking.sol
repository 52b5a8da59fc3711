// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IReceipts {
    function safeMint(address to, uint256 amount) external;
}

abstract contract Bonds {
    IERC20 internal token;
    IReceipts internal receipts;
    uint256 internal principal;
    uint256 internal distributed;
    uint256 public perUnit;
    uint256 private entered = 1;

    modifier alone() {
        require(entered == 1);
        entered = 2;
        _;
        entered = 1;
    }

    function _share() internal {
        uint256 surplus = token.balanceOf(address(this)) - principal - distributed;
        distributed += surplus;
        perUnit += (surplus * 1e18) / principal;
    }
}

contract LateBonds is Bonds {
    function bond(uint256 amount) external alone {
        token.transferFrom(msg.sender, address(this), amount);
        receipts.safeMint(msg.sender, amount); // want reentrancy
        principal += amount;
    }

    function share() external {
        _share();
    }
}

contract PromptBonds is Bonds {
    function bond(uint256 amount) external alone {
        principal += amount;
        token.transferFrom(msg.sender, address(this), amount);
        receipts.safeMint(msg.sender, amount);
    }

    function share() external {
        _share();
    }
}

contract LockedBonds is Bonds {
    function bond(uint256 amount) external alone {
        token.transferFrom(msg.sender, address(this), amount);
        receipts.safeMint(msg.sender, amount);
        principal += amount;
    }

    function share() external alone {
        _share();
    }
}
