// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IBorrower {
    function onFlashLoan(address from, uint256 amount, bytes calldata data) external returns (bytes32);
    function onShares(uint256 count) external;
}

abstract contract Shares {
    IERC20 internal asset;
    uint256 internal supply;
    mapping(address => uint256) internal shares;
    bool private busy;

    modifier alone() {
        require(!busy);
        busy = true;
        _;
        busy = false;
    }

    function _issue(uint256 amount) internal returns (uint256 count) {
        count = (amount * (supply + 1e6)) / (asset.balanceOf(address(this)) + 1);
        supply += count;
        shares[msg.sender] += count;
    }

    function _retire(uint256 count) internal returns (uint256 amount) {
        amount = (count * (asset.balanceOf(address(this)) + 1)) / (supply + 1e6);
        shares[msg.sender] -= count;
        supply -= count;
    }
}

contract OpenLender is Shares {
    function deposit(uint256 amount) external {
        _issue(amount);
        IBorrower(msg.sender).onShares(amount); // want reentrancy
        asset.transferFrom(msg.sender, address(this), amount);
    }

    function redeem(uint256 count, IBorrower hook) external {
        uint256 amount = _retire(count);
        hook.onShares(count); // want reentrancy
        asset.transfer(msg.sender, amount);
    }

    function redeemThenTell(uint256 count, IBorrower hook) external {
        asset.transfer(msg.sender, _retire(count));
        hook.onShares(count);
    }

    function flashLoan(IBorrower borrower, uint256 amount, bytes calldata data) external {
        asset.transfer(address(borrower), amount);
        borrower.onFlashLoan(msg.sender, amount, data); // want reentrancy
        asset.transferFrom(address(borrower), address(this), amount + amount / 1000);
    }
}

contract HalfLockedLender is Shares {
    function depositFor(uint256 amount) external {
        _issue(amount);
        asset.transferFrom(msg.sender, address(this), amount);
    }

    function flashLoan(IBorrower borrower, uint256 amount, bytes calldata data) external alone {
        asset.transfer(address(borrower), amount);
        borrower.onFlashLoan(msg.sender, amount, data); // want reentrancy
        asset.transferFrom(address(borrower), address(this), amount + amount / 1000);
    }
}

contract LockedLender is Shares {
    function deposit(uint256 amount) external alone {
        _issue(amount);
        IBorrower(msg.sender).onShares(amount);
        asset.transferFrom(msg.sender, address(this), amount);
    }

    function redeem(uint256 count, IBorrower hook) external alone {
        uint256 amount = _retire(count);
        hook.onShares(count);
        asset.transfer(msg.sender, amount);
    }

    function flashLoan(IBorrower borrower, uint256 amount, bytes calldata data) external alone {
        asset.transfer(address(borrower), amount);
        borrower.onFlashLoan(msg.sender, amount, data);
        asset.transferFrom(address(borrower), address(this), amount + amount / 1000);
    }
}

// Nothing here is priced by the balance.
contract PlainLender {
    IERC20 internal asset;
    mapping(address => uint256) internal lent;

    function deposit(uint256 amount) external {
        lent[msg.sender] += amount;
        asset.transferFrom(msg.sender, address(this), amount);
    }

    function flashLoan(IBorrower borrower, uint256 amount, bytes calldata data) external {
        asset.transfer(address(borrower), amount);
        borrower.onFlashLoan(msg.sender, amount, data);
        asset.transferFrom(address(borrower), address(this), amount + amount / 1000);
    }
}
