// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";

interface IOldFarm {
    function release(address user, uint256 amount) external;
    function exit(address user) external returns (uint256);
    function earned(address user) external view returns (uint256);
    function stakeOf(address user) external view returns (uint256 amount, uint256 since);
}
interface IReceipt {
    function redeem(uint256 shares) external returns (uint256);
    function burn(address from, uint256 amount) external;
    function rate() external view returns (uint256);
}
interface IPass { function ownerOf(uint256 id) external view returns (address); function balanceOf(address) external view returns (uint256); }
interface IProofChecker { function accepts(address user, uint256 amount, bytes calldata proof) external view returns (bool); }
interface IAnyPair { function getReserves() external view returns (uint112, uint112, uint32); }
interface IAnyDex {
    function swapExactTokensForTokens(uint256, uint256, address[] calldata, address, uint256) external returns (uint256[] memory);
    function getAmountsOut(uint256, address[] calldata) external view returns (uint256[] memory);
}
interface IReward { function mint(address to, uint256 amount) external; }

contract StakingFarm {
    using SafeERC20 for IERC20;

    struct Staker { uint256 amount; uint256 debt; }

    address owner;
    IERC20 staked;
    IERC20 reward;
    IReward points;
    IAnyDex dex;
    uint256 total;
    mapping(address => Staker) stakers;
    mapping(uint256 => bool) claimed;
    mapping(address => bool) trusted;

    function trust(address other) external {
        require(msg.sender == owner);
        trusted[other] = true;
    }

    function stake(uint256 amount) external {
        staked.safeTransferFrom(msg.sender, address(this), amount);
        _credit(msg.sender, amount);
    }

    function withdraw(uint256 amount) external {
        stakers[msg.sender].amount -= amount;
        total -= amount;
        staked.safeTransfer(msg.sender, amount);
    }

    function _credit(address user, uint256 amount) private {
        stakers[user].amount += amount;
        total += amount;
    }

    function migrate(IOldFarm old, uint256 amount) external {
        old.release(msg.sender, amount); // want untrusted-contract
        _credit(msg.sender, amount);
    }

    function migrateAll(IOldFarm old) external {
        _credit(msg.sender, old.exit(msg.sender)); // want untrusted-contract
    }

    function migrateMeasured(IOldFarm old) external {
        uint256 before = staked.balanceOf(address(this));
        old.exit(msg.sender);
        _credit(msg.sender, staked.balanceOf(address(this)) - before);
    }

    function migrateTrusted(IOldFarm old) external {
        require(trusted[address(old)]);
        _credit(msg.sender, old.exit(msg.sender));
    }

    function copyStake(IOldFarm old) external {
        (uint256 amount,) = old.stakeOf(msg.sender); // want untrusted-contract
        stakers[msg.sender].amount = amount;
    }

    function claimAll(IOldFarm[] calldata farms) external {
        uint256 owed;
        for (uint256 i; i < farms.length; i++) owed += farms[i].earned(msg.sender); // want untrusted-contract
        reward.safeTransfer(msg.sender, owed);
    }

    function cashOut(IReceipt receipt, uint256 shares) external {
        uint256 assets = receipt.redeem(shares); // want untrusted-contract
        staked.safeTransfer(msg.sender, assets);
    }

    function exchange(IReceipt receipt, uint256 shares) external {
        receipt.burn(msg.sender, shares); // want untrusted-contract
        points.mint(msg.sender, shares);
    }

    function claimForPass(IPass pass, uint256 id) external {
        require(pass.ownerOf(id) == msg.sender && !claimed[id]); // want untrusted-contract
        claimed[id] = true;
        reward.safeTransfer(msg.sender, 100 ether);
    }

    function claimWithProof(IProofChecker checker, uint256 amount, bytes calldata proof) external {
        require(checker.accepts(msg.sender, amount, proof)); // want untrusted-contract
        reward.safeTransfer(msg.sender, amount);
    }

    function buy(IAnyPair pair, uint256 amount) external {
        (uint112 a, uint112 b,) = pair.getReserves(); // want untrusted-contract
        staked.safeTransferFrom(msg.sender, owner, amount);
        reward.safeTransfer(msg.sender, amount * a / b);
    }

    function stakeAnyToken(IERC20 token, uint256 amount, address[] calldata path) external {
        token.safeTransferFrom(msg.sender, address(this), amount); // want untrusted-contract
        _credit(msg.sender, dex.getAmountsOut(amount, path)[path.length - 1]);
    }

    function stakeAfterSwap(IAnyDex venue, uint256 amount, address[] calldata path) external {
        uint256[] memory out = venue.swapExactTokensForTokens(amount, 0, path, address(this), block.timestamp); // want untrusted-contract
        _credit(msg.sender, out[out.length - 1]);
    }

    function stakeAndHarvest(IERC20 token, uint256 amount) external {
        IOldFarm(address(dex)).release(address(this), 0);
        token.safeTransferFrom(msg.sender, address(this), amount); // want untrusted-contract
        _credit(msg.sender, amount);
    }
}

contract StableMinter is ERC20 {
    using SafeERC20 for IERC20;

    IERC20 backing;

    function mintWith(IERC20 token, uint256 amount) external {
        token.safeTransferFrom(msg.sender, address(this), amount); // want untrusted-contract
        _mint(msg.sender, amount);
    }

    function redeem(uint256 amount) external {
        _burn(msg.sender, amount);
        backing.safeTransfer(msg.sender, amount);
    }
}

contract EtherBuyback {
    mapping(address => uint256) funded;

    function fund() external payable { funded[msg.sender] += msg.value; }

    function sell(IReceipt receipt, uint256 amount) external {
        receipt.burn(msg.sender, amount); // want untrusted-contract
        payable(msg.sender).transfer(amount * receipt.rate() / 1e18);
    }
}

contract MintingSale {
    using SafeERC20 for IERC20;

    address treasury;
    IReward sold;
    uint256 price;

    function buy(IERC20 payment, uint256 lots) external {
        payment.safeTransferFrom(msg.sender, treasury, price); // want untrusted-contract
        sold.mint(msg.sender, lots);
    }
}
